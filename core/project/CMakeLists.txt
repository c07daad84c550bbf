earshot_library(project
  SOURCES bake_section.cpp category_section.cpp door_section.cpp edits.cpp json_field.cpp json_text.cpp
          level_sections.cpp library.cpp mixing_edits.cpp mixing_sections.cpp object_sections.cpp project.cpp
          project_file.cpp project_merge.cpp review_sections.cpp tuning_edits.cpp tuning_sections.cpp volume_edits.cpp
          volume_section.cpp
  PUBLIC earshot_runtime
  PRIVATE nlohmann_json::nlohmann_json)
