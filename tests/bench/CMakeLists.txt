find_package(benchmark REQUIRED)

add_executable(earshot-bench
  bake_bench.cpp checks_bench.cpp door_bench.cpp editor_bench.cpp engines_bench.cpp
  heatmap_bench.cpp large_town.cpp link_bench.cpp main.cpp
  mixer_bench.cpp path_bench.cpp query_bench.cpp rooms_bench.cpp scale_bench.cpp
  scene_bench.cpp solver_bench.cpp soundscape_bench.cpp)
target_link_libraries(earshot-bench PRIVATE earshot_editor_driver benchmark::benchmark GTest::gmock)
add_dependencies(earshot-bench earshot-cli solver-speed)
