find_package(zstd REQUIRED)

earshot_library(runtime
  SOURCES bake.cpp bake_format.cpp baked_probe.cpp box_tree.cpp byte_source.cpp category.cpp compression.cpp curve.cpp
          design.cpp far_source.cpp field_tile.cpp geometry.cpp mix.cpp mix_steps.cpp query.cpp reverb_routing.cpp
          reverb_set.cpp sight.cpp stencil.cpp sunken.cpp tile_cache.cpp tile_codec.cpp volume.cpp volume_index.cpp
  PUBLIC earshot_base
  PRIVATE zstd::libzstd_shared)
