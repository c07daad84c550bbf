find_package(pugixml REQUIRED)

earshot_library(checks
  SOURCES air_spaces.cpp bake_diff.cpp buried_probe_check.cpp buried_source_check.cpp coverage.cpp coverage_check.cpp
          decay_check.cpp door_check.cpp expectation.cpp expectation_check.cpp finding.cpp hole_filling.cpp
          idle_volume_check.cpp inspection.cpp jump_check.cpp leak_check.cpp materials_check.cpp plan_picture.cpp
          probe_table.cpp reciprocity_check.cpp report.cpp report_html.cpp report_json.cpp report_junit.cpp
          report_text.cpp reverb_range_check.cpp scale_check.cpp sealed_opening_check.cpp slit.cpp solids.cpp
          sounds_check.cpp stale_check.cpp sweep.cpp unbaked_check.cpp volume_conflict_check.cpp
  PUBLIC earshot_bake earshot_maps
  PRIVATE nlohmann_json::nlohmann_json pugixml::pugixml)
