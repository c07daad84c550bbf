earshot_library(live
  SOURCES capture_replay.cpp game_moment.cpp game_poses.cpp route_map.cpp stand_ins.cpp
  PUBLIC earshot_audition earshot_link)
