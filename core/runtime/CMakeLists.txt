find_package(zstd REQUIRED)

earshot_library(runtime
  SOURCES air_graph.cpp airways.cpp bake.cpp bake_format.cpp baked_probe.cpp box_tree.cpp byte_source.cpp category.cpp
          compression.cpp curve.cpp design.cpp door_routes.cpp far_source.cpp field_tile.cpp geometry.cpp mix.cpp
          mix_steps.cpp path_finder.cpp path_tree.cpp point_index.cpp query.cpp ray_tree.cpp reverb_routing.cpp
          reverb_set.cpp sight.cpp stencil.cpp sunken.cpp taut_path.cpp tile_cache.cpp tile_codec.cpp volume.cpp
          volume_index.cpp wall_echo.cpp
  PUBLIC earshot_base
  PRIVATE zstd::libzstd_shared)
