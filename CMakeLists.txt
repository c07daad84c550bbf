cmake_minimum_required(VERSION 3.25)
project(Earshot VERSION 0.1.0 LANGUAGES C CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
# The programs look for their resources in ../share/earshot, seen from the executable.
set(EARSHOT_SHARE_DIR ${PROJECT_BINARY_DIR}/share/earshot)

find_program(CCACHE ccache)
if(CCACHE)
  # Without the sloppiness, ccache caches nothing that uses a precompiled header.
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_COMMAND} -E env CCACHE_SLOPPINESS=pch_defines,time_macros ${CCACHE})
endif()

option(EARSHOT_RUNTIME_ONLY "Build only the library that games link" OFF)
option(EARSHOT_LIVE_LINK "Put the live link and captures into the libraries that games link" ON)
set(EARSHOT_SANITIZE "" CACHE STRING "Sanitizers, as for -fsanitize")

find_package(Threads REQUIRED)
find_package(fmt REQUIRED)
find_package(glm REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(utf8cpp REQUIRED)
find_package(zstd REQUIRED)
find_path(SIMDE_INCLUDE_DIR simde/x86/sse2.h REQUIRED)
include_directories(SYSTEM ${SIMDE_INCLUDE_DIR})

# Qt needs -fPIC, and targets can share a precompiled header only if they all agree on it.
set(EARSHOT_COMPILE_OPTIONS -fPIC -fno-math-errno -fno-trapping-math
  -Wall -Wextra -Wpedantic -Wshadow -Wfloat-conversion $<$<COMPILE_LANGUAGE:CXX>:-Wnon-virtual-dtor>
  -Wno-missing-field-initializers -Werror)
add_library(earshot_options INTERFACE)
target_include_directories(earshot_options INTERFACE ${PROJECT_SOURCE_DIR})
target_link_libraries(earshot_options INTERFACE fmt::fmt glm::glm Threads::Threads)
target_compile_options(earshot_options INTERFACE ${EARSHOT_COMPILE_OPTIONS})
if(EARSHOT_SANITIZE)
  target_compile_options(earshot_options INTERFACE -fsanitize=${EARSHOT_SANITIZE} -fno-sanitize-recover=all
    -fno-omit-frame-pointer)
  target_compile_definitions(earshot_options INTERFACE EARSHOT_SANITIZED _GLIBCXX_ASSERTIONS)
  target_link_options(earshot_options INTERFACE -fsanitize=${EARSHOT_SANITIZE})
endif()

set(EARSHOT_COMMON_HEADERS <algorithm> <array> <cmath> <filesystem> <functional> <map> <memory> <optional> <span>
  <string> <thread> <vector> <fmt/format.h> <glm/glm.hpp> <simde/x86/sse2.h>)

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

if(EARSHOT_RUNTIME_ONLY)
  add_subdirectory(core/base)
  add_subdirectory(core/runtime)
  if(EARSHOT_LIVE_LINK)
    add_subdirectory(core/runtime/link EXCLUDE_FROM_ALL)
  endif()
  add_subdirectory(core/runtime/package)
  set_target_properties(earshot_base earshot_runtime PROPERTIES EXCLUDE_FROM_ALL ON)
  return()
endif()

find_package(PkgConfig REQUIRED)
find_package(TBB REQUIRED)
find_package(Qt6 REQUIRED COMPONENTS Network Widgets OpenGLWidgets Test)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)

add_subdirectory(resources)
add_subdirectory(core)
add_subdirectory(audio)
add_subdirectory(core/runtime/package)
add_subdirectory(render)
add_subdirectory(widgets)
add_subdirectory(app)
add_subdirectory(projects)
add_subdirectory(resources/package)

include(CTest)
if(BUILD_TESTING)
  add_subdirectory(tests)
endif()
