target_sources(earshot-engine-tests PRIVATE unity_test.cpp)
add_dependencies(earshot-engine-tests earshot_shared)
