# Windows has no libraries of its own to offer, so the programs' folder gets the DLLs that they load.
set(programs ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
find_package(Qt6 REQUIRED COMPONENTS Svg)

# Puts a DLL into a folder beside the programs, both in the build and in an installation.
function(ship_library file folder)
  cmake_path(GET file FILENAME name)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
  file(COPY ${file} DESTINATION ${programs}/${folder} FOLLOW_SYMLINK_CHAIN)
  if(MINGW)
    execute_process(COMMAND ${CMAKE_STRIP} ${programs}/${folder}/${name} COMMAND_ERROR_IS_FATAL ANY)
  endif()
  install(FILES ${programs}/${folder}/${name} DESTINATION bin/${folder})
endfunction()

foreach(plug_in platforms/qwindows iconengines/qsvgicon imageformats/qsvg)
  cmake_path(GET plug_in PARENT_PATH folder)
  ship_library(${QT6_INSTALL_PREFIX}/${QT6_INSTALL_PLUGINS}/${plug_in}.dll ${folder})
endforeach()
get_target_property(file Qt6::Svg LOCATION)
ship_library(${file} .)

# vcpkg copies the other DLLs itself, and its build is not packaged.
if(NOT MINGW)
  return()
endif()

foreach(name Qt6Core Qt6Gui Qt6Network Qt6OpenGL Qt6OpenGLWidgets Qt6WebSockets Qt6Widgets libmp3lame-0 libmpg123-0
    libsndfile libsoxr libtbb12)
  ship_library(${EARSHOT_WINDOWS_PREFIX}/bin/${name}.dll .)
endforeach()
foreach(name libgcc_s_seh-1 libssp-0 libstdc++-6 libwinpthread-1)
  execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-file-name=${name}.dll OUTPUT_VARIABLE file
    OUTPUT_STRIP_TRAILING_WHITESPACE)
  ship_library(${file} .)
endforeach()
file(COPY ${EARSHOT_WINDOWS_PREFIX}/bin/Qt6Test.dll DESTINATION ${programs})

install(DIRECTORY ${EARSHOT_WINDOWS_PREFIX}/licences DESTINATION ${documents}
  REGEX "googletest|rapidcheck|valijson" EXCLUDE)
install_debian_licences(gcc-mingw-w64-base mingw-w64-common nsis-common)
# Debian's records refer to these texts, and do not repeat them.
foreach(licence Apache-2.0 GPL-2 GPL-3 LGPL-2 LGPL-2.1 LGPL-3)
  install(FILES /usr/share/common-licenses/${licence} DESTINATION ${documents}/licences RENAME ${licence}.txt)
endforeach()

set(CPACK_GENERATOR ZIP)
set(CPACK_PACKAGE_FILE_NAME earshot-${PROJECT_VERSION}-win64)
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_POST_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/finish_package.cmake)
set(CPACK_EARSHOT_SOURCE_DIR ${PROJECT_SOURCE_DIR})
