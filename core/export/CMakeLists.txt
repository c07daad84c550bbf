find_package(pugixml REQUIRED)

earshot_library(export
  SOURCES csv_export.cpp curve_table.cpp engine_tables.cpp export.cpp export_folder.cpp fmod_export.cpp
          godot_export.cpp json_export.cpp left_out.cpp linear_curve.cpp reverb_files.cpp soundscape_export.cpp
          soundscape_tables.cpp table_import.cpp unity_export.cpp unreal_export.cpp volume_table.cpp wwise_export.cpp
  PUBLIC earshot_audition earshot_bake
  PRIVATE pugixml::pugixml)
