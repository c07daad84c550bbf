earshot_library(rooms
  SOURCES opening_shares.cpp room_acoustics.cpp room_changes.cpp room_materials.cpp room_table.cpp
  PUBLIC earshot_audition earshot_level)
