find_package(GTest REQUIRED)
find_package(benchmark REQUIRED)
find_package(hwy REQUIRED)
find_package(pugixml REQUIRED)
find_package(rapidcheck REQUIRED)
pkg_check_modules(hdf5 REQUIRED IMPORTED_TARGET hdf5)
pkg_check_modules(sndfile REQUIRED IMPORTED_TARGET sndfile)
include(GoogleTest)

earshot_library(test_support
  SOURCES support/reference_solver.cpp support/scenes.cpp support/scratch.cpp
  PUBLIC earshot_workflow)
target_compile_definitions(earshot_test_support PRIVATE EARSHOT_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
add_dependencies(earshot_test_support earshot-import)

add_subdirectory(fuzz)

function(earshot_test_program name)
  add_executable(${name} ${ARGN})
  target_link_libraries(${name} PRIVATE earshot_test_support GTest::gmock nlohmann_json::nlohmann_json rapidcheck
    rapidcheck_gtest)
  # Tests spend their time in the libraries, so optimising their own code only slows the build.
  target_compile_options(${name} PRIVATE -Og)
  add_dependencies(${name} earshot-cli)
endfunction()

earshot_test_program(earshot-tests
  layout_test.cpp
  app/package_test.cpp app/stored_work_test.cpp
  app/cli/check_cli_test.cpp app/cli/cli_test.cpp app/cli/design_cli_test.cpp app/cli/doors_cli_test.cpp
  app/cli/export_cli_test.cpp app/cli/limits_test.cpp app/cli/ordinary_files_test.cpp app/cli/real_levels_test.cpp
  app/cli/render_cli_test.cpp app/cli/resume_test.cpp app/cli/rooms_cli_test.cpp
  app/cli/soundscape_cli_test.cpp
  app/cli/concurrency_test.cpp app/cli/overwrite_test.cpp app/cli/slurm_test.cpp
  audio/baked_sound_test.cpp
  audio/control/voice_control_test.cpp
  audio/filters/tone_test.cpp
  audio/game/renderer_test.cpp
  audio/mixer/echo_test.cpp audio/mixer/mixer_test.cpp audio/mixer/reverb_test.cpp
  audio/output/device_test.cpp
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
  core/base/base_test.cpp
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
  core/runtime/api/c_api_test.cpp core/runtime/api/installed_game_test.cpp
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
  GTest::gtest_main hwy::hwy pugixml::pugixml PkgConfig::hdf5 PkgConfig::sndfile ${DRACO_LIBRARY} ${CMAKE_DL_LIBS})
target_precompile_headers(earshot-tests PRIVATE ${EARSHOT_COMMON_HEADERS} <gmock/gmock.h>)
gtest_discover_tests(earshot-tests NO_PRETTY_VALUES
  PROPERTIES ENVIRONMENT RC_PARAMS=seed=1 ENVIRONMENT_MODIFICATION XDG_CACHE_HOME=set:${PROJECT_BINARY_DIR}/cache)

pkg_check_modules(alsa REQUIRED IMPORTED_TARGET alsa)
add_library(earshot_mock_card MODULE support/mock_card.cpp)
target_link_libraries(earshot_mock_card PRIVATE PkgConfig::alsa)
# ALSA's headers need PIC to be defined for a plug-in that is loaded at run time.
target_compile_options(earshot_mock_card PRIVATE ${EARSHOT_COMPILE_OPTIONS} -DPIC)
set_target_properties(earshot_mock_card PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
add_dependencies(earshot-tests earshot_mock_card)

add_executable(earshot-thread-check core/runtime/api/thread_check.cpp)
target_include_directories(earshot-thread-check PRIVATE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/core/runtime/api)
target_compile_options(earshot-thread-check PRIVATE ${EARSHOT_COMPILE_OPTIONS})
if(NOT EARSHOT_LINT_ONLY)
  target_link_libraries(earshot-thread-check PRIVATE earshot_game_sanitized)
  add_dependencies(earshot-tests earshot-thread-check)
endif()
# The tests of installing need these.
if(NOT EARSHOT_LINT_ONLY AND NOT EARSHOT_SANITIZE)
  add_dependencies(earshot-tests earshot earshot_game earshot_godot earshot_shared)
endif()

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
  widgets/window/workflow_test.cpp
  engines/godot/godot_project.cpp engines/godot/live_link_test.cpp)
target_link_libraries(earshot-editor-tests PRIVATE earshot_editor_driver)
add_dependencies(earshot-editor-tests earshot earshot_godot_addon)
target_precompile_headers(earshot-editor-tests PRIVATE ${EARSHOT_COMMON_HEADERS} <gmock/gmock.h> <QtWidgets> <QTest>)
# CTest starts a program's emulator in front of it, which gives each test a display of its own.
set_target_properties(earshot-editor-tests PROPERTIES CROSSCOMPILING_EMULATOR "xvfb-run;-a;-s;-screen 0 1366x768x24")
gtest_discover_tests(earshot-editor-tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 TEST_FILTER -Godot*
  PROPERTIES ENVIRONMENT RC_PARAMS=seed=1 RESOURCE_LOCK display_numbers)
gtest_discover_tests(earshot-editor-tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 TEST_FILTER Godot*
  PROPERTIES LABELS engines RESOURCE_LOCK display_numbers)

add_subdirectory(engines)

add_executable(earshot-bench
  bench/bake_bench.cpp bench/checks_bench.cpp bench/editor_bench.cpp bench/engines_bench.cpp
  bench/heatmap_bench.cpp bench/large_town.cpp bench/link_bench.cpp bench/main.cpp
  bench/mixer_bench.cpp bench/path_bench.cpp bench/query_bench.cpp bench/rooms_bench.cpp bench/scale_bench.cpp
  bench/scene_bench.cpp bench/solver_bench.cpp bench/soundscape_bench.cpp)
target_link_libraries(earshot-bench PRIVATE earshot_editor_driver benchmark::benchmark)
add_dependencies(earshot-bench earshot-cli)
