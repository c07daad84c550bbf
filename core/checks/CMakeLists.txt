find_package(pugixml REQUIRED)

earshot_library(checks
  SOURCES finding.cpp inspection.cpp
          compare/bake_diff.cpp compare/probe_table.cpp
          coverage/coverage.cpp coverage/hole_filling.cpp
          probing/air_spaces.cpp probing/expectation.cpp probing/jumps.cpp probing/slit.cpp probing/solids.cpp
          probing/sweep.cpp
          report/plan_picture.cpp report/report.cpp report/report_html.cpp report/report_json.cpp
          report/report_junit.cpp report/report_text.cpp report/room_plan.cpp
          rules/buried_probe_check.cpp rules/buried_source_check.cpp rules/coverage_check.cpp rules/decay_check.cpp
          rules/door_check.cpp rules/expectation_check.cpp rules/idle_volume_check.cpp rules/jump_check.cpp
          rules/leak_check.cpp rules/materials_check.cpp rules/reciprocity_check.cpp rules/reverb_range_check.cpp
          rules/route_coverage_check.cpp rules/route_jump_check.cpp
          rules/scale_check.cpp rules/sealed_opening_check.cpp rules/sounds_check.cpp rules/stale_check.cpp
          rules/tone_check.cpp rules/unbaked_check.cpp rules/unheard_parts_check.cpp rules/unreached_floor_check.cpp
          rules/volume_conflict_check.cpp
  PUBLIC earshot_bake earshot_live earshot_maps earshot_rooms
  PRIVATE nlohmann_json::nlohmann_json pugixml::pugixml)
