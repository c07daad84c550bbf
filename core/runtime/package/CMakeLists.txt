# The libraries that games link: base, the runtime and the renderer, which together need only zstd.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)
include(${PROJECT_SOURCE_DIR}/audio/renderer_sources.cmake)
earshot_find(hwy HEADER hwy/highway.h)
earshot_find(kissfft_header HEADER kissfft.hh FOLDERS kissfft)
earshot_find(readerwriterqueue HEADER readerwriterqueue/readerwriterqueue.h)

set(public_headers core/runtime/api/earshot.h core/runtime/api/earshot_scene.h core/runtime/link/earshot_link.h
  audio/game/earshot_renderer.h)
list(TRANSFORM public_headers PREPEND ${PROJECT_SOURCE_DIR}/)
list(TRANSFORM public_headers REPLACE "/[^/]*$" "" OUTPUT_VARIABLE public_folders)

set(runtime_sources)
foreach(part base runtime)
  get_target_property(sources earshot_${part} SOURCES)
  list(FILTER sources EXCLUDE REGEX "/(child_process|console|importer|table)\\.cpp$")
  list(TRANSFORM sources PREPEND ${PROJECT_SOURCE_DIR}/core/${part}/)
  list(APPEND runtime_sources ${sources})
endforeach()
list(TRANSFORM EARSHOT_RENDERER_SOURCES PREPEND audio/ OUTPUT_VARIABLE renderer_sources)
list(APPEND renderer_sources core/audition/render_data.cpp core/signal/decay.cpp core/signal/reverb/reverb_response.cpp
  core/signal/reverb/reverb_texture.cpp)
list(TRANSFORM renderer_sources PREPEND ${PROJECT_SOURCE_DIR}/)

set(link_sources no_link.cpp)
if(EARSHOT_LIVE_LINK AND NOT EARSHOT_LINT_ONLY)
  get_target_property(link_sources earshot_link SOURCES)
  list(TRANSFORM link_sources PREPEND ${PROJECT_SOURCE_DIR}/core/runtime/link/)
  link_libraries(External::asio)
endif()

# Each group is one unit, which reads the header-only libraries once. A game that links statically gets only the units
# that it uses. Highway's file includes itself, and so stays apart.
set_source_files_properties(${link_sources} PROPERTIES UNITY_GROUP link)
set_source_files_properties(${runtime_sources} PROPERTIES UNITY_GROUP runtime)
set(system_sources ${runtime_sources})
list(FILTER system_sources INCLUDE REGEX "/os/${EARSHOT_SYSTEM}/")
set_source_files_properties(${system_sources} PROPERTIES UNITY_GROUP system)
set_source_files_properties(${renderer_sources} PROPERTIES UNITY_GROUP renderer)
set_source_files_properties(${PROJECT_SOURCE_DIR}/audio/dsp/kernels.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

add_library(earshot_game_options INTERFACE)
target_compile_options(earshot_game_options INTERFACE ${EARSHOT_COMPILE_OPTIONS})
target_compile_definitions(earshot_game_options INTERFACE EARSHOT_GAME_LIBRARY EARSHOT_EXPORTS)
target_include_directories(earshot_game_options INTERFACE ${PROJECT_SOURCE_DIR} ${public_folders})
target_link_libraries(earshot_game_options INTERFACE fmt::fmt-header-only glm::glm nlohmann_json::nlohmann_json
  External::hwy External::kissfft_header External::readerwriterqueue External::simde External::utfcpp Threads::Threads
  ${EARSHOT_ZSTD})

function(earshot_game_part name type)
  add_library(${name} ${type} ${ARGN})
  set_target_properties(${name} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP CXX_VISIBILITY_PRESET hidden)
  target_link_libraries(${name} PRIVATE earshot_game_options)
  target_include_directories(${name} INTERFACE ${public_folders})
endfunction()

# The linter reads the shared sources in their own targets.
if(EARSHOT_LINT_ONLY)
  set(runtime_sources ${PROJECT_SOURCE_DIR}/core/base/hash.cpp)
  set(renderer_sources)
endif()
earshot_game_part(earshot_game_objects OBJECT ${runtime_sources} ${renderer_sources} ${link_sources})
earshot_game_part(earshot_game STATIC static_allocator.cpp $<TARGET_OBJECTS:earshot_game_objects>)
earshot_game_part(earshot_shared SHARED shared_allocator.cpp $<TARGET_OBJECTS:earshot_game_objects>)
set_target_properties(earshot_shared PROPERTIES OUTPUT_NAME earshot SOVERSION 1
  LIBRARY_OUTPUT_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
earshot_seal(earshot_shared ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)

if(NOT EARSHOT_LINT_ONLY AND NOT EARSHOT_RUNTIME_ONLY AND NOT WIN32)
  earshot_game_part(earshot_game_sanitized STATIC EXCLUDE_FROM_ALL ${runtime_sources} ${renderer_sources})
  target_compile_options(earshot_game_sanitized PUBLIC -O1 -fsanitize=thread)
  target_link_options(earshot_game_sanitized PUBLIC -fsanitize=thread)
  target_compile_options(earshot_game_sanitized PRIVATE
    "$<$<CXX_COMPILER_ID:GNU>:-Wno-tsan;--include=${PROJECT_SOURCE_DIR}/tests/support/queue_fences.h>")
endif()

install(TARGETS earshot_shared COMPONENT runtime)
install(FILES ${public_headers} TYPE INCLUDE COMPONENT runtime)
# The files for CMake and pkg-config find the rest from where they stand, so an installation can be moved.
file(RELATIVE_PATH include_from_library ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
include(${EARSHOT_SYSTEM}/install.cmake)
configure_file(${EARSHOT_SYSTEM}/EarshotConfig.cmake.in EarshotConfig.cmake @ONLY)
write_basic_package_version_file(EarshotConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/EarshotConfig.cmake ${CMAKE_CURRENT_BINARY_DIR}/EarshotConfigVersion.cmake
  DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/Earshot COMPONENT runtime)
