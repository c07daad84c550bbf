earshot_library(project
  SOURCES json_field.cpp json_text.cpp project.cpp project_file.cpp
  PUBLIC earshot_runtime
  PRIVATE nlohmann_json::nlohmann_json)
