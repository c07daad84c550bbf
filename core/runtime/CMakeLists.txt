earshot_library(runtime
  SOURCES air_graph.cpp airways.cpp bake.cpp bake_format.cpp baked_probe.cpp box_tree.cpp byte_source.cpp
          c_middleware.cpp c_query.cpp c_world.cpp category.cpp category_section.cpp compression.cpp curve.cpp
          design.cpp design_file.cpp door_routes.cpp door_section.cpp echo_section.cpp far_source.cpp field_tile.cpp
          geometry.cpp middleware.cpp mix.cpp mix_steps.cpp path_finder.cpp path_tree.cpp point_index.cpp query.cpp
          ray_tree.cpp reverb_routing.cpp reverb_set.cpp reverb_set_section.cpp sight.cpp state_section.cpp
          stencil.cpp sunken.cpp taut_path.cpp tile_cache.cpp tile_codec.cpp volume.cpp volume_index.cpp
          volume_section.cpp wall_echo.cpp world.cpp
  PUBLIC earshot_base
  PRIVATE zstd::libzstd_shared)

if(NOT EARSHOT_LINT_ONLY)
  add_subdirectory(package)
endif()
