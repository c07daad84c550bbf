# The tests that need only the runtime, for a build with EARSHOT_RUNTIME_ONLY. earshot-tests includes them all too.
find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

set(base ${PROJECT_SOURCE_DIR}/core/base)
set(system_sources ${base}/os/${EARSHOT_SYSTEM}/child_process.cpp ${base}/os/${EARSHOT_SYSTEM}/console.cpp)
add_library(earshot_test_system STATIC ${system_sources})
target_link_libraries(earshot_test_system PUBLIC earshot_game earshot_game_options)

earshot_program(earshot-test-child ../../support/test_child.cpp)
target_link_libraries(earshot-test-child PRIVATE earshot_test_system)

earshot_program(earshot-runtime-tests
  ../base/os/files_test.cpp ../base/os/paths_test.cpp ../base/os/processes_test.cpp
  design/bands_design_test.cpp format/tile_codec_test.cpp geometry/geometry_test.cpp scene/scene_test.cpp
  ../../support/allocations.cpp ../../support/scratch.cpp ../../support/steps_between.cpp
  ../../support/test_bakes_stored.cpp
  link/link_test.cpp)
target_link_libraries(earshot-runtime-tests PRIVATE earshot_test_system External::asio GTest::gmock GTest::gtest_main
  rapidcheck rapidcheck_gtest)
target_compile_definitions(earshot-runtime-tests PRIVATE EARSHOT_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
  EARSHOT_TEST_BAKES="${EARSHOT_TEST_BAKES}")
target_compile_options(earshot-runtime-tests PRIVATE ${EARSHOT_TEST_OPTIMISATION})
set_target_properties(earshot-runtime-tests PROPERTIES UNITY_BUILD_BATCH_SIZE 0)
if(MINGW)
  target_link_options(earshot_test_system PUBLIC -static)
endif()
add_dependencies(earshot-runtime-tests earshot-test-child)
gtest_discover_tests(earshot-runtime-tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 120
  PROPERTIES ENVIRONMENT RC_PARAMS=seed=1)
