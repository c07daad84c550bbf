# The options that differ between compilers and systems.

if(MSVC)
  # The warnings that are off concern conversions between number types, GCC's pragmas, and standard C functions.
  set(EARSHOT_COMPILE_OPTIONS /W3 /wd4018 /wd4068 /wd4244 /wd4267 /wd4305 /wd4996 /utf-8 /bigobj /permissive-
    /Zc:__cplusplus)
  set(EARSHOT_LIGHT_OPTIMISATION "")
  set(EARSHOT_TEST_OPTIMISATION "")
else()
  set(EARSHOT_COMPILE_OPTIONS -fno-math-errno -fno-trapping-math
    -Wall -Wextra -Wpedantic -Wshadow -Wfloat-conversion $<$<COMPILE_LANGUAGE:CXX>:-Wnon-virtual-dtor>
    -Wno-missing-field-initializers -Werror)
  set(EARSHOT_LIGHT_OPTIMISATION $<$<CONFIG:Release>:-O1>)
  set(EARSHOT_TEST_OPTIMISATION -Og)
endif()

if(NOT WIN32)
  set(EARSHOT_SYSTEM posix)
  # Qt needs -fPIC, and targets can share a precompiled header only if they all agree on it.
  list(PREPEND EARSHOT_COMPILE_OPTIONS -fPIC)
  return()
endif()

set(EARSHOT_SYSTEM windows)
enable_language(RC)
add_compile_definitions(NOMINMAX WIN32_LEAN_AND_MEAN UNICODE _UNICODE _WIN32_WINNT=0x0A00)
# Threads get the 8 MB of stack that they have on Linux.
if(MSVC)
  string(APPEND CMAKE_EXE_LINKER_FLAGS " /STACK:8388608 /MANIFEST:NO")
else()
  string(APPEND CMAKE_EXE_LINKER_FLAGS " -Wl,--stack,8388608")
  list(APPEND EARSHOT_COMPILE_OPTIONS -Wa,-mbig-obj)
  # Before version 12.3, GCC's library does not read a std::string as UTF-8 when it becomes a path. The build uses a copy
  # of the header that does.
  find_file(EARSHOT_PATH_HEADER bits/fs_path.h PATHS ${CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES} NO_CMAKE_FIND_ROOT_PATH
    REQUIRED)
  file(READ ${EARSHOT_PATH_HEADER} header)
  string(REPLACE "_UCvt : std::codecvt<wchar_t, char, std::mbstate_t>" "_UCvt : std::codecvt_utf8_utf16<wchar_t>" header
    "${header}")
  file(GENERATE OUTPUT ${PROJECT_BINARY_DIR}/utf8-paths/bits/fs_path.h CONTENT "${header}")
  include_directories(SYSTEM ${PROJECT_BINARY_DIR}/utf8-paths)
  # GCC 12's own semaphore can miss a release. std::stop_callback uses it, so ending a waiting thread could hang.
  add_compile_definitions(_GLIBCXX_USE_POSIX_SEMAPHORE)
  # The recipe math.sh explains this library. The definition stops MinGW's headers from bypassing it.
  find_library(EARSHOT_MATH_LIBRARY newlib_math REQUIRED)
  add_compile_definitions(__CRT__NO_INLINE)
  string(PREPEND CMAKE_CXX_STANDARD_LIBRARIES "\"${EARSHOT_MATH_LIBRARY}\" ")
endif()
