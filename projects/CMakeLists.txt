# The demo's mesh and sounds are committed. To make them again: build/bin/make-church projects/church
# (the voice needs espeak-ng).
add_executable(make-church church/source/building.cpp church/source/main.cpp church/source/sounds.cpp
                           church/source/stonework.cpp)
target_link_libraries(make-church PRIVATE earshot_signal)
target_precompile_headers(make-church REUSE_FROM earshot_base)

add_executable(earshot-game game/game.c)
target_include_directories(earshot-game PRIVATE ${PROJECT_SOURCE_DIR}/core/runtime)
target_compile_options(earshot-game PRIVATE -std=c99 -Wall -Wextra -Wpedantic -Werror)
target_link_libraries(earshot-game PRIVATE earshot_runtime)

# The editor finds the demos among its resources.
file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${EARSHOT_SHARE_DIR}/projects SYMBOLIC COPY_ON_ERROR)
