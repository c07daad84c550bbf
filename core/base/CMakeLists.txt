set(system_sources child_process.cpp console.cpp file_access.cpp file_lock.cpp paths.cpp system.cpp)
list(TRANSFORM system_sources PREPEND os/${EARSHOT_SYSTEM}/)

earshot_library(base
  SOURCES axes.cpp bytes.cpp hash.cpp text.cpp text_encoding.cpp
          formats/json_field.cpp formats/json_text.cpp formats/table.cpp
          os/files.cpp os/importer.cpp os/input_file.cpp os/paths.cpp os/trim_folder.cpp ${system_sources}
  PUBLIC nlohmann_json::nlohmann_json
  PRIVATE External::utfcpp
  PRECOMPILE ${EARSHOT_COMMON_HEADERS})
# The macros of windows.h must not reach other files, so these files form a unit of their own.
set_source_files_properties(${system_sources} PROPERTIES UNITY_GROUP system)
get_target_property(portable_sources earshot_base SOURCES)
list(REMOVE_ITEM portable_sources ${system_sources})
set_source_files_properties(${portable_sources} PROPERTIES UNITY_GROUP portable)
set_target_properties(earshot_base PROPERTIES UNITY_BUILD_MODE GROUP)
