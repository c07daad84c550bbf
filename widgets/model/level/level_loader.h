#pragma once

#include "core/bake/bake_request.h"
#include "core/bake/scene.h"
#include "core/level/floors/floor_map.h"
#include "core/level/materials.h"
#include "widgets/model/document/file_watch.h"

namespace earshot {

/// A level's geometry and reachable floors, for drawing it and for walking in it.
struct Place {
  Place(std::shared_ptr<const Level> geometry, const WalkableSurface& reachable)
      : level(std::move(geometry)), floors(reachable), walkable(floors.to_mesh()) {}

  std::shared_ptr<const Level> level;
  FloorMap floors;
  Mesh walkable;
};

/// Everything derived from a project's meshes, materials and bake settings. Immutable.
struct LoadedLevel {
  Scene scene;
  BakeRequest request;  ///< A request to bake the whole level with the project's settings.
  std::vector<Vec3> layout;
  std::vector<AcousticMaterial> materials;  ///< One entry for each of the level's material names.
  std::shared_ptr<const Place> place;
};

/// Loads levels, and recomputes only what has changed since the previous load. Not thread-safe.
class LevelLoader {
 public:
  std::shared_ptr<const LoadedLevel> load(const Project& project, const std::stop_token& stop);

 private:
  void update_level(const Project& project, const std::stop_token& stop);

  MeshFiles files_;
  /// For each mesh file, the stamps of the files that its import read, such as its .bin or .mtl file.
  std::map<std::filesystem::path, std::map<std::filesystem::path, FileStamp>> stamps_;
  std::vector<MeshReference> meshes_;
  std::vector<PartRule> part_rules_;
  std::vector<TurnedBox> leaves_;
  std::shared_ptr<const Level> level_;
  std::vector<bool> is_reachable_;
  std::shared_ptr<const Place> place_;
  std::optional<BakeSettings> layout_settings_;
  std::vector<Vec3> layout_;
  std::optional<Scene> scene_;  ///< Reused while its level and inputs are unchanged, to keep its cached results.
};

/// A bake file opened separately from the project, with a level built from the bake's triangles.
struct OtherBake {
  explicit OtherBake(std::filesystem::path bake_file);

  std::filesystem::path file;
  Bake bake;
  std::shared_ptr<const Place> place;
};

}  // namespace earshot
