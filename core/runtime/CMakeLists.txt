find_package(zstd REQUIRED)

earshot_library(runtime
  SOURCES bake.cpp bake_format.cpp baked_probe.cpp box_tree.cpp byte_source.cpp compression.cpp far_source.cpp
          field_tile.cpp geometry.cpp mix.cpp query.cpp sight.cpp stencil.cpp sunken.cpp tile_cache.cpp
          tile_codec.cpp
  PUBLIC earshot_base
  PRIVATE zstd::libzstd_shared)
