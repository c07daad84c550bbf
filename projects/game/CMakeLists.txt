# A game loop in plain C. It builds by itself against an installed Earshot: see docs/runtime.md.
cmake_minimum_required(VERSION 3.16)
project(EarshotGame LANGUAGES C)

find_package(Earshot REQUIRED)
add_executable(earshot-game game.c)
target_link_libraries(earshot-game PRIVATE Earshot::runtime)
