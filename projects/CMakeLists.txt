# The demos' meshes and sounds are committed. To make one again: build/bin/make-demo projects/church
# (speech needs espeak-ng).
add_executable(make-demo
  makers/church_building.cpp makers/church_sounds.cpp makers/main.cpp makers/station_building.cpp
  makers/station_sounds.cpp makers/stonework.cpp makers/synthesis.cpp makers/warehouse_building.cpp
  makers/warehouse_sounds.cpp)
target_link_libraries(make-demo PRIVATE earshot_signal)
target_precompile_headers(make-demo REUSE_FROM earshot_base)

add_executable(earshot-game game/game.c)
target_include_directories(earshot-game PRIVATE ${PROJECT_SOURCE_DIR}/core/runtime/api)
target_compile_options(earshot-game PRIVATE ${EARSHOT_COMPILE_OPTIONS})
set_target_properties(earshot-game PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
target_link_libraries(earshot-game PRIVATE earshot_runtime)

add_subdirectory(godot)
add_subdirectory(unity)

# The editor finds the demos among its resources.
file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${EARSHOT_SHARE_DIR}/projects SYMBOLIC COPY_ON_ERROR)
