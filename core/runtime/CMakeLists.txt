earshot_library(runtime
  SOURCES time_limit.cpp
          api/c_emitters.cpp api/c_lists.cpp api/c_middleware.cpp api/c_query.cpp api/c_results.cpp api/c_rooms.cpp
          api/c_scene.cpp api/c_world.cpp api/game_space.cpp api/middleware.cpp
          design/category.cpp design/curve.cpp design/design.cpp design/mix.cpp design/mix_blend.cpp
          design/mix_steps.cpp design/planned_buses.cpp design/reverb_routing.cpp design/reverb_sends.cpp
          design/reverb_set.cpp design/volume.cpp design/volume_index.cpp design/wall_echo.cpp
          design_json/category_section.cpp design_json/design_file.cpp design_json/door_section.cpp
          design_json/echo_section.cpp design_json/reverb_set_section.cpp design_json/state_section.cpp
          design_json/volume_section.cpp
          format/air_graph.cpp format/bake.cpp format/bake_format.cpp format/baked_probe.cpp format/byte_source.cpp
          format/compression.cpp format/field_sample.cpp format/format_1.cpp format/geometry_blocks.cpp
          format/residual_coder.cpp format/residual_tables.cpp format/sample_lanes.cpp format/sample_layout.cpp
          format/tile_codec.cpp
          geometry/box_tree.cpp geometry/box_tree_plan.cpp geometry/geometry.cpp geometry/geometry_tile.cpp
          geometry/point_index.cpp geometry/ray_tree.cpp geometry/sight.cpp geometry/wall_losses.cpp
          paths/airways.cpp paths/door_arrivals.cpp paths/door_faces.cpp paths/door_routes.cpp paths/path_finder.cpp
          paths/path_tree.cpp paths/route_sums.cpp paths/taut_path.cpp
          query/far_source.cpp query/probe_sampler.cpp query/query.cpp query/stencil.cpp query/surface_escape.cpp
          query/tile_cache.cpp
          rooms/room_columns.cpp rooms/room_map.cpp
          scene/acoustic_scene.cpp scene/placed_level.cpp scene/query_order.cpp scene/scene_levels.cpp
          scene/scene_results.cpp scene/scene_reverbs.cpp scene/scene_updater.cpp
          world/world.cpp
  PUBLIC earshot_base
  PRIVATE ${EARSHOT_ZSTD})
