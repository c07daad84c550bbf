earshot_library(base
  SOURCES axes.cpp bytes.cpp hash.cpp text.cpp text_encoding.cpp
          formats/json_field.cpp formats/json_text.cpp formats/table.cpp
          os/child_process_posix.cpp os/file_lock_posix.cpp os/files.cpp os/importer.cpp os/system_posix.cpp
  PUBLIC nlohmann_json::nlohmann_json
  PRIVATE utf8cpp
  PRECOMPILE ${EARSHOT_COMMON_HEADERS})
