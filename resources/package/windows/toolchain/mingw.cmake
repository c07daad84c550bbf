# The CMake toolchain that builds for 64-bit Windows on Debian, with MinGW-w64.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)
set(CMAKE_C_COMPILER x86_64-w64-mingw32-gcc-posix)
set(CMAKE_CXX_COMPILER x86_64-w64-mingw32-g++-posix)
set(CMAKE_RC_COMPILER x86_64-w64-mingw32-windres)

# GCC keeps AVX registers on a stack that Windows aligns to only 16 bytes, so an aligned move of one can crash.
set(CMAKE_C_FLAGS_INIT -Wa,-muse-unaligned-vector-move)
# GCC 12 for Windows trusts a template function to leave the registers alone that its own copy does, although the linker
# may pick the copy of another file. The second option stops that.
set(CMAKE_CXX_FLAGS_INIT "-Wa,-muse-unaligned-vector-move -fno-ipa-ra")

# build_libraries fills this folder. Libraries and headers are never taken from the system's own folders.
get_filename_component(windows_libraries ${CMAKE_CURRENT_LIST_DIR}/../../../../build/windows-libraries ABSOLUTE)
set(EARSHOT_WINDOWS_PREFIX ${windows_libraries}/prefix)
list(APPEND CMAKE_FIND_ROOT_PATH ${EARSHOT_WINDOWS_PREFIX} /usr/x86_64-w64-mingw32)
list(APPEND CMAKE_PREFIX_PATH ${EARSHOT_WINDOWS_PREFIX})
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)
set(ENV{PKG_CONFIG_LIBDIR} ${EARSHOT_WINDOWS_PREFIX}/lib/pkgconfig)
set(QT_HOST_PATH ${windows_libraries}/qt-tools/usr CACHE PATH "Qt's generators")
file(GLOB qt_host_packages ${QT_HOST_PATH}/lib/*-linux-gnu/cmake)
set(QT_HOST_PATH_CMAKE_DIR "${qt_host_packages}" CACHE PATH "The CMake files of Qt's generators")
