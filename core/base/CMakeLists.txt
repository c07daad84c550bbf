earshot_library(base
  SOURCES bytes.cpp child_process_posix.cpp files.cpp hash.cpp system_posix.cpp table.cpp text.cpp
  PRECOMPILE ${EARSHOT_COMMON_HEADERS})
