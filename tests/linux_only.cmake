# The tests that need ALSA, Slurm, Debian's packaging, a compiler or other programs of Linux.
target_sources(earshot-tests PRIVATE
  app/package_test.cpp app/cli/slurm_test.cpp audio/output/device_test.cpp core/runtime/api/installed_game_test.cpp)

add_library(earshot_mock_card MODULE support/mock_card.cpp)
target_link_libraries(earshot_mock_card PRIVATE External::alsa)
# ALSA's headers need PIC to be defined for a plug-in that is loaded at run time.
target_compile_options(earshot_mock_card PRIVATE ${EARSHOT_COMPILE_OPTIONS} -DPIC)
set_target_properties(earshot_mock_card PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
add_dependencies(earshot-tests earshot_mock_card)

add_executable(earshot-thread-check core/runtime/api/thread_check.cpp)
target_include_directories(earshot-thread-check PRIVATE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/core/runtime/api)
target_compile_options(earshot-thread-check PRIVATE ${EARSHOT_COMPILE_OPTIONS})
if(NOT EARSHOT_LINT_ONLY)
  target_link_libraries(earshot-thread-check PRIVATE earshot_game_sanitized)
  add_dependencies(earshot-tests earshot-thread-check)
endif()
# The tests of installing need these.
if(NOT EARSHOT_LINT_ONLY AND NOT EARSHOT_SANITIZE)
  add_dependencies(earshot-tests earshot earshot_game earshot_godot earshot_shared)
endif()

target_sources(earshot-editor-tests PRIVATE engines/godot/godot_project.cpp engines/godot/live_link_test.cpp)
add_dependencies(earshot-editor-tests earshot_godot_addon)
# CTest starts a program's emulator in front of it, which gives each test a display of its own.
set_target_properties(earshot-editor-tests PROPERTIES CROSSCOMPILING_EMULATOR "xvfb-run;-a;-s;-screen 0 1366x768x24")
gtest_discover_tests(earshot-editor-tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 TEST_FILTER Godot*
  PROPERTIES LABELS engines RESOURCE_LOCK display_numbers)

add_subdirectory(engines)
add_subdirectory(bench)
