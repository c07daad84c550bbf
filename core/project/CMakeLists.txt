earshot_library(project
  SOURCES edits.cpp json_field.cpp json_text.cpp project.cpp project_file.cpp project_merge.cpp
  PUBLIC earshot_runtime
  PRIVATE nlohmann_json::nlohmann_json)
