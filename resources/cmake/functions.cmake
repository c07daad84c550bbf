# earshot_find(NAME HEADER file [FOLDERS subfolders...] [LIBRARIES names...]) makes the target External::NAME, for a
# library that lacks CMake files on some system. A library's name may list alternatives, separated by "|".
function(earshot_find name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "HEADER" "FOLDERS;LIBRARIES")
  if(TARGET External::${name})
    return()
  endif()
  add_library(External::${name} INTERFACE IMPORTED GLOBAL)
  find_path(EARSHOT_${name}_HEADERS ${arg_HEADER} PATH_SUFFIXES ${arg_FOLDERS} REQUIRED)
  target_include_directories(External::${name} INTERFACE ${EARSHOT_${name}_HEADERS})
  foreach(library ${arg_LIBRARIES})
    string(REPLACE "|" ";" names ${library})
    list(GET names 0 first_name)
    find_library(EARSHOT_${first_name}_LIBRARY NAMES ${names} REQUIRED)
    target_link_libraries(External::${name} INTERFACE ${EARSHOT_${first_name}_LIBRARY})
  endforeach()
endfunction()

# earshot_library(NAME SOURCES ... [PUBLIC ...] [PRIVATE ...] [PRECOMPILE headers...]) makes earshot_NAME.
# Without PRECOMPILE it shares the precompiled header of earshot_base.
function(earshot_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;PUBLIC;PRIVATE;PRECOMPILE")
  add_library(earshot_${name} STATIC ${arg_SOURCES})
  target_link_libraries(earshot_${name} PUBLIC earshot_options ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
  if(arg_PRECOMPILE)
    target_precompile_headers(earshot_${name} PRIVATE ${arg_PRECOMPILE})
  else()
    target_precompile_headers(earshot_${name} REUSE_FROM earshot_base)
  endif()
endfunction()

# earshot_program(NAME ...) takes the arguments of add_executable. On Windows it adds the icon, the version, and the
# manifest that turns on UTF-8 and long paths.
function(earshot_program name)
  add_executable(${name} ${ARGN})
  if(WIN32)
    set(folder ${PROJECT_SOURCE_DIR}/resources/package/windows)
    configure_file(${folder}/program.rc.in ${name}.rc @ONLY)
    target_sources(${name} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${name}.rc)
  endif()
endfunction()

# earshot_seal(TARGET EXPORTS) makes a shared library that games load independent of the compiler's own libraries. On
# Linux it exports only what the version script EXPORTS lists.
function(earshot_seal target exports)
  if(MINGW)
    target_link_options(${target} PRIVATE -static)
  elseif(NOT WIN32)
    target_link_options(${target} PRIVATE -static-libstdc++ LINKER:--no-undefined LINKER:--version-script=${exports})
  endif()
endfunction()
