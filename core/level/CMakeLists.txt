find_path(RECAST_INCLUDE_DIR Recast.h PATH_SUFFIXES recastnavigation REQUIRED)
find_library(RECAST_LIBRARY Recast REQUIRED)

earshot_library(level
  SOURCES floor_map.cpp level.cpp materials.cpp mesh_file.cpp reachable.cpp walkable.cpp
  PUBLIC earshot_project
  PRIVATE nlohmann_json::nlohmann_json ${RECAST_LIBRARY})
target_include_directories(earshot_level SYSTEM PRIVATE ${RECAST_INCLUDE_DIR})

# The only program that links Assimp. The others start it, so that a mesh that crashes it takes nothing else down.
find_package(assimp REQUIRED)
add_executable(earshot-import importer/assimp_reader.cpp importer/gltf_check.cpp importer/main.cpp)
target_link_libraries(earshot-import PRIVATE earshot_level assimp::assimp nlohmann_json::nlohmann_json)
