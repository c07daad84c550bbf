find_package(GTest REQUIRED)
find_package(benchmark REQUIRED)
find_package(hwy REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

earshot_library(test_support
  SOURCES support/reference_solver.cpp support/scenes.cpp support/scratch.cpp
  PUBLIC earshot_bake)
target_compile_definitions(earshot_test_support PRIVATE EARSHOT_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
add_dependencies(earshot_test_support earshot-import)

add_executable(earshot-tests
  app/cli_test.cpp app/real_levels_test.cpp
  audio/convolver_test.cpp audio/device_test.cpp audio/mixer_test.cpp
  core/bake_format_test.cpp core/bake_job_test.cpp core/base_test.cpp core/grid_test.cpp core/import_test.cpp
  core/maps_test.cpp core/materials_test.cpp core/physics_test.cpp core/probe_placement_test.cpp core/project_test.cpp
  core/query_test.cpp core/signal_test.cpp core/solver_test.cpp)
target_link_libraries(earshot-tests PRIVATE earshot_test_support earshot_audio_device earshot_maps GTest::gmock
  GTest::gtest_main hwy::hwy nlohmann_json::nlohmann_json rapidcheck rapidcheck_gtest)
target_precompile_headers(earshot-tests PRIVATE ${EARSHOT_COMMON_HEADERS} <gmock/gmock.h>)
# Tests spend their time in the libraries, so optimising their own code only slows the build.
target_compile_options(earshot-tests PRIVATE -Og)
add_dependencies(earshot-tests earshot-cli)
gtest_discover_tests(earshot-tests PROPERTIES ENVIRONMENT RC_PARAMS=seed=1)

add_executable(earshot-bench bench/main.cpp bench/solver_bench.cpp)
target_link_libraries(earshot-bench PRIVATE earshot_test_support benchmark::benchmark)
