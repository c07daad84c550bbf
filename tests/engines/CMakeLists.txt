# The tests that need other programs, which `./dev engines` installs. Each folder adds its own sources.
earshot_test_program(earshot-engine-tests ../core/level/importer/blender_test.cpp)
target_link_libraries(earshot-engine-tests PRIVATE GTest::gtest_main)
target_precompile_headers(earshot-engine-tests PRIVATE ${EARSHOT_COMMON_HEADERS} <gmock/gmock.h>)
# The scripts that install Godot and the WAMP router put them in this folder.
target_compile_definitions(earshot-engine-tests PRIVATE EARSHOT_ENGINES_DIR="${PROJECT_BINARY_DIR}/engines")
add_subdirectory(godot)
add_subdirectory(unity)
add_subdirectory(windows)
add_subdirectory(wwise)
gtest_discover_tests(earshot-engine-tests DISCOVERY_MODE PRE_TEST TEST_FILTER -Windows*
  PROPERTIES LABELS engines RUN_SERIAL ON ENVIRONMENT_MODIFICATION XDG_CACHE_HOME=set:${PROJECT_BINARY_DIR}/cache)
# `./dev windows` runs these.
gtest_discover_tests(earshot-engine-tests DISCOVERY_MODE PRE_TEST TEST_FILTER Windows*
  PROPERTIES LABELS windows ENVIRONMENT_MODIFICATION XDG_CACHE_HOME=set:${PROJECT_BINARY_DIR}/cache)
