target_sources(earshot-engine-tests PRIVATE package_test.cpp runtime_test.cpp)
add_dependencies(earshot-engine-tests earshot-game)
