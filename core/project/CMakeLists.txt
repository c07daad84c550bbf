earshot_library(project
  SOURCES bake_section.cpp edits.cpp export_section.cpp impact_sections.cpp level_sections.cpp library.cpp
          mixing_edits.cpp mixing_sections.cpp object_sections.cpp project.cpp project_file.cpp project_merge.cpp
          review_sections.cpp soundscape_data.cpp soundscape_edits.cpp soundscape_section.cpp tuning_edits.cpp
          tuning_sections.cpp volume_edits.cpp
  PUBLIC earshot_runtime
  PRIVATE nlohmann_json::nlohmann_json)
