earshot_find(recast HEADER Recast.h FOLDERS recastnavigation recast LIBRARIES Recast)

earshot_library(level
  SOURCES cache.cpp cut_out.cpp level.cpp material_clues.cpp materials.cpp mesh_file.cpp part_rules.cpp
          source_files.cpp triangle_index.cpp triangulation.cpp
          fitting/door_fit.cpp
          floors/floor_map.cpp floors/floor_tile.cpp floors/reachable.cpp floors/stairs.cpp floors/walkable.cpp
          floors/walls.cpp
          rooms/air_columns.cpp rooms/find_rooms.cpp rooms/lids.cpp rooms/merging.cpp rooms/openings.cpp
          rooms/roofed_tiles.cpp rooms/room_editing.cpp rooms/room_measures.cpp rooms/segments.cpp
  PUBLIC earshot_project
  PRIVATE nlohmann_json::nlohmann_json External::recast TBB::tbb)
if(EARSHOT_SANITIZE STREQUAL thread)
  target_sources(earshot_level PRIVATE ${PROJECT_SOURCE_DIR}/tests/support/plain_parallel.cpp)
else()
  target_sources(earshot_level PRIVATE parallel.cpp)
endif()

# Only earshot-import reads mesh files. The other programs run it as a child process, so that a mesh that crashes a
# reader does not crash them.
find_package(assimp REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(pugixml REQUIRED)
find_package(ZLIB REQUIRED)
earshot_find(b64 HEADER b64/cdecode.h LIBRARIES b64)
earshot_find(draco HEADER draco/compression/decode.h LIBRARIES draco)
earshot_library(mesh_readers
  SOURCES importer/read_mesh.cpp
          importer/assimp/assimp_reader.cpp importer/assimp/plain_collada.cpp importer/assimp/plain_obj.cpp
          importer/common/mesh_builder.cpp importer/common/shape.cpp
          importer/fbx/fbx_geometry.cpp importer/fbx/fbx_objects.cpp importer/fbx/fbx_reader.cpp
          importer/fbx/fbx_records.cpp importer/fbx/fbx_transform.cpp
          importer/gltf/gltf_file.cpp importer/gltf/gltf_primitive.cpp importer/gltf/gltf_reader.cpp
  PUBLIC earshot_level
  PRIVATE assimp::assimp meshoptimizer::meshoptimizer nlohmann_json::nlohmann_json pugixml::pugixml ZLIB::ZLIB
          External::b64 External::draco)
earshot_program(earshot-import importer/main.cpp)
target_link_libraries(earshot-import PRIVATE earshot_mesh_readers earshot_sofa)
