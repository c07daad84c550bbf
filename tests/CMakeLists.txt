find_package(GTest REQUIRED)
find_package(hwy REQUIRED)
find_package(pugixml REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

earshot_library(test_support
  SOURCES support/reference_solver.cpp support/scenes.cpp support/scratch.cpp support/steps_between.cpp
          support/test_bakes_simulated.cpp
  PUBLIC earshot_workflow)
target_compile_definitions(earshot_test_support PRIVATE EARSHOT_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
add_dependencies(earshot_test_support earshot-import)

earshot_program(earshot-test-child support/test_child.cpp)
target_link_libraries(earshot-test-child PRIVATE earshot_base)
earshot_program(solver-speed bench/solver_speed.cpp)
target_link_libraries(solver-speed PRIVATE earshot_test_support)
add_executable(write-test-bakes support/write_test_bakes.cpp)
target_link_libraries(write-test-bakes PRIVATE earshot_test_support)

add_subdirectory(fuzz)

function(earshot_test_program name)
  earshot_program(${name} ${ARGN})
  target_link_libraries(${name} PRIVATE earshot_test_support GTest::gmock nlohmann_json::nlohmann_json rapidcheck
    rapidcheck_gtest)
  # Tests spend their time in the libraries, so optimising their own code only slows the build.
  target_compile_options(${name} PRIVATE ${EARSHOT_TEST_OPTIMISATION})
  add_dependencies(${name} earshot-cli)
endfunction()

earshot_test_program(earshot-tests
  layout_test.cpp
  app/stored_work_test.cpp
  app/cli/check_cli_test.cpp app/cli/cli_test.cpp app/cli/design_cli_test.cpp app/cli/doors_cli_test.cpp
  app/cli/export_cli_test.cpp app/cli/limits_test.cpp app/cli/ordinary_files_test.cpp app/cli/real_levels_test.cpp
  app/cli/render_cli_test.cpp app/cli/resume_test.cpp app/cli/rooms_cli_test.cpp
  app/cli/level_cache_test.cpp app/cli/soundscape_cli_test.cpp
  app/cli/concurrency_test.cpp app/cli/overwrite_test.cpp
  audio/baked_sound_test.cpp
  audio/control/voice_control_test.cpp
  audio/filters/tone_test.cpp
  audio/game/renderer_test.cpp
  audio/mixer/echo_test.cpp audio/mixer/mixer_test.cpp audio/mixer/reverb_test.cpp
  audio/reverb/convolver_test.cpp
  audio/sounds/sound_files_test.cpp audio/sounds/sound_limits_test.cpp
  audio/spatial/panning_test.cpp audio/spatial/sofa_test.cpp
  audio/voices/voice_test.cpp
  core/bake/field_reports_test.cpp core/bake/physics_test.cpp core/bake/room_physics_test.cpp
  core/bake/hybrid/bands_test.cpp core/bake/hybrid/quality_test.cpp core/bake/hybrid/reach_test.cpp
  core/bake/hybrid/rays_and_waves_test.cpp core/bake/hybrid/staleness_test.cpp core/bake/hybrid/transmission_test.cpp
  core/bake/job/bake_job_test.cpp
  core/bake/layout/probe_placement_test.cpp
  core/bake/wave/grid_test.cpp core/bake/wave/solver_test.cpp
  core/base/base_test.cpp core/base/os/files_test.cpp core/base/os/paths_test.cpp core/base/os/processes_test.cpp
  core/checks/design_checks_test.cpp core/checks/import_checks_test.cpp core/checks/level_checks_test.cpp
  core/export/engine_test.cpp
  core/level/level_test.cpp core/level/materials_test.cpp core/level/triangulation_test.cpp
  core/level/importer/fbx_test.cpp core/level/importer/gltf_test.cpp
  core/level/importer/import_test.cpp core/level/importer/obj_and_collada_test.cpp
  core/level/rooms/find_rooms_test.cpp
  core/live/capture_test.cpp
  core/maps/maps_test.cpp
  core/project/edits/edits_test.cpp
  core/project/file/merge_test.cpp core/project/file/project_test.cpp
  core/rooms/rooms_test.cpp
  core/runtime/api/c_api_test.cpp
  core/runtime/design/bands_design_test.cpp core/runtime/design/design_test.cpp core/runtime/design/volume_test.cpp
  core/runtime/format/bake_format_test.cpp core/runtime/format/tile_codec_test.cpp
  core/runtime/geometry/geometry_test.cpp
  core/runtime/link/link_test.cpp
  core/runtime/paths/door_test.cpp core/runtime/paths/path_test.cpp
  core/runtime/query/interpolation_test.cpp core/runtime/query/query_test.cpp
  core/runtime/scene/scene_test.cpp
  core/signal/signal_test.cpp
  core/soundscape/crowd_test.cpp core/soundscape/impact_test.cpp
  core/workflow/engine_seam_test.cpp core/workflow/response_test.cpp core/workflow/two_writers_test.cpp
  fuzz/finds_test.cpp
  render/camera_test.cpp
  support/allocations.cpp)
target_link_libraries(earshot-tests PRIVATE earshot_audio_device earshot_checks earshot_fuzz_targets earshot_render
  GTest::gtest_main hwy::hwy pugixml::pugixml External::asio External::draco External::hdf5 External::sndfile
  ${CMAKE_DL_LIBS})
add_dependencies(earshot-tests earshot-test-child)
# Asio includes windows.h, whose macros must not reach other tests.
set_source_files_properties(core/runtime/link/link_test.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION "${WIN32}")
target_precompile_headers(earshot-tests PRIVATE ${EARSHOT_COMMON_HEADERS} <gmock/gmock.h>)
gtest_discover_tests(earshot-tests NO_PRETTY_VALUES
  DISCOVERY_TIMEOUT 60
  PROPERTIES ENVIRONMENT RC_PARAMS=seed=1 ENVIRONMENT_MODIFICATION XDG_CACHE_HOME=set:${PROJECT_BINARY_DIR}/cache)

earshot_library(editor_driver
  SOURCES support/editor_driver.cpp
  PUBLIC earshot_test_support earshot_widgets Qt6::Test
  PRECOMPILE <vector>)

earshot_test_program(earshot-editor-tests
  widgets/main.cpp
  widgets/model/baking_test.cpp widgets/model/document_test.cpp
  widgets/panels/designing_test.cpp widgets/panels/level_editing_test.cpp widgets/panels/mixing_test.cpp
  widgets/panels/panels_test.cpp widgets/panels/qa_test.cpp widgets/panels/rooms_test.cpp
  widgets/panels/game_test.cpp
  widgets/panels/outliner_test.cpp widgets/panels/response_test.cpp widgets/panels/soundscape_test.cpp
  widgets/viewport/doors_test.cpp widgets/viewport/reading_test.cpp widgets/viewport/viewport_test.cpp
  widgets/window/export_test.cpp widgets/window/files_test.cpp widgets/window/safety_test.cpp
  widgets/window/workflow_test.cpp)
target_link_libraries(earshot-editor-tests PRIVATE earshot_editor_driver)
add_dependencies(earshot-editor-tests earshot)
target_precompile_headers(earshot-editor-tests PRIVATE ${EARSHOT_COMMON_HEADERS} <gmock/gmock.h> <QtWidgets> <QTest>)
if(NOT WIN32)
  include(linux_only.cmake)
endif()
gtest_discover_tests(earshot-editor-tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 TEST_FILTER -Godot*
  PROPERTIES ENVIRONMENT RC_PARAMS=seed=1 RESOURCE_LOCK display_numbers)
