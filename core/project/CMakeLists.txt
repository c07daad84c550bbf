earshot_library(project
  SOURCES bake_section.cpp edits.cpp json_field.cpp json_text.cpp level_sections.cpp object_sections.cpp project.cpp
          project_file.cpp project_merge.cpp
  PUBLIC earshot_runtime
  PRIVATE nlohmann_json::nlohmann_json)
