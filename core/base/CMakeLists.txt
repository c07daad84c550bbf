earshot_library(base
  SOURCES bytes.cpp child_process_posix.cpp files.cpp hash.cpp json_field.cpp json_text.cpp system_posix.cpp table.cpp
          text.cpp
  PUBLIC nlohmann_json::nlohmann_json
  PRECOMPILE ${EARSHOT_COMMON_HEADERS})
