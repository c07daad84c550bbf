target_sources(earshot-engine-tests PRIVATE
  add_on_test.cpp godot_project.cpp recording.cpp round_trip_test.cpp walk_test.cpp)
add_dependencies(earshot-engine-tests earshot_godot_addon)
