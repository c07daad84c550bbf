find_package(pugixml REQUIRED)

earshot_library(export
  SOURCES export.cpp export_folder.cpp shared_code.cpp
          tables/curve_table.cpp tables/soundscape_tables.cpp tables/table_import.cpp tables/volume_table.cpp
          targets/csv_export.cpp targets/engine_tables.cpp targets/fmod_export.cpp targets/fmod_script.cpp
          targets/godot_export.cpp targets/left_out.cpp targets/linear_curve.cpp targets/middleware_parts.cpp
          targets/reverb_files.cpp targets/room_files.cpp targets/runtime_export.cpp
          targets/soundscape_export.cpp targets/unity_export.cpp targets/unreal_export.cpp targets/wwise_export.cpp
  PUBLIC earshot_bake earshot_rooms
  PRIVATE pugixml::pugixml)
