earshot_library(fuzz_targets
  SOURCES live_targets.cpp media_targets.cpp targets.cpp
  PUBLIC earshot_export earshot_live earshot_mesh_readers earshot_test_support)

# Builds without libFuzzer still compile the fuzzers' source files, so that a change that breaks them is noticed.
if(NOT EARSHOT_SANITIZE MATCHES fuzzer)
  add_library(earshot_fuzzer_files OBJECT fuzzer.cpp plain_blocks.cpp)
  target_link_libraries(earshot_fuzzer_files PRIVATE earshot_fuzz_targets)
  target_compile_definitions(earshot_fuzzer_files PRIVATE EARSHOT_PARSER="bake")
  return()
endif()

add_custom_target(fuzzers)
foreach(parser bake design project table link capture mesh sound render)
  add_executable(fuzz-${parser} fuzzer.cpp)
  target_compile_definitions(fuzz-${parser} PRIVATE EARSHOT_PARSER="${parser}")
  target_link_libraries(fuzz-${parser} PRIVATE earshot_fuzz_targets)
  target_link_options(fuzz-${parser} PRIVATE -fsanitize=fuzzer)
  add_dependencies(fuzzers fuzz-${parser})
endforeach()

# plain_blocks.cpp replaces library functions at link time, so the originals must be in separate object files.
foreach(parser bake link capture)
  target_sources(fuzz-${parser} PRIVATE plain_blocks.cpp)
endforeach()
set_source_files_properties(../../core/base/hash.cpp ../../core/runtime/format/compression.cpp
  TARGET_DIRECTORY earshot_base earshot_runtime PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
