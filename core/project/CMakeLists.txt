earshot_library(project
  SOURCES library.cpp material_library.cpp project.cpp project_size.cpp soundscape_data.cpp
          edits/edits.cpp edits/mixing_edits.cpp edits/soundscape_edits.cpp edits/tuning_edits.cpp
          edits/volume_edits.cpp
          file/bake_section.cpp file/export_section.cpp file/impact_sections.cpp file/level_sections.cpp
          file/library_file.cpp file/linked_file.cpp file/mixing_sections.cpp file/object_sections.cpp
          file/output_guard.cpp file/project_file.cpp file/project_merge.cpp file/review_sections.cpp
          file/room_section.cpp file/soundscape_section.cpp file/tuning_sections.cpp
  PUBLIC earshot_runtime
  PRIVATE nlohmann_json::nlohmann_json)
