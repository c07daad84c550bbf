target_sources(earshot-engine-tests PRIVATE fmod_test.cpp wwise_test.cpp)
target_link_libraries(earshot-engine-tests PRIVATE earshot_waapi)
