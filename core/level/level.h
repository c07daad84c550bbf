#pragma once

#include <memory>
#include <mutex>
#include <span>

#include "core/level/materials.h"
#include "core/level/part_rules.h"
#include "core/level/triangle_index.h"
#include "core/runtime/format/air_graph.h"
#include "core/runtime/geometry/geometry.h"

namespace earshot {

struct LevelFloors;
struct RoomMap;

/// All of a project's meshes in world space, grouped by their use.
struct PlacedMeshes {
  Mesh mesh;  ///< The solid triangles, which block and reflect sound.
  std::vector<Triangle> walkable;
  std::vector<Triangle> navigation;

  /// A part of a mesh file, and the use that it has after the part rules are applied. A part whose materials have
  /// different uses is listed once for each use.
  struct Part {
    ObjectId mesh;
    MeshPart part;
    MeshUse use;
    size_t first_triangle = 0;  ///< A solid part's triangles in `mesh` run from here up to `end_triangle`.
    size_t end_triangle = 0;
  };
  std::vector<Part> parts;
  Warnings warnings;
  /// The clues for each of the mesh's materials, by name. A material override has none.
  std::map<std::string, MaterialClues> material_clues;
  SourceFiles sources;
};

MeshFiles import_mesh_files(const Project& project, const std::stop_token& stop = {});

/// `files` must contain every mesh file that the project refers to.
PlacedMeshes place_meshes(const Project& project, const MeshFiles& files);

/// The placed meshes with their spatial indices. A level is immutable, so threads can share it. The mesh's material
/// names are unique and in alphabetical order, and each is used by at least one triangle.
struct Level : PlacedMeshes {
  explicit Level(PlacedMeshes placed);

  std::vector<double> material_areas_m2;
  uint64_t geometry_hash = 0;
  TriangleIndex index;
  std::shared_ptr<const Geometry> geometry;  ///< The triangles of `mesh`, for ray casts.
  std::shared_ptr<const Geometry> footing;   ///< The `navigation` and `walkable` triangles, for ray casts.

  /// The cached air graph, which air_graph_of() builds on its first call.
  struct Air {
    std::once_flag once;
    std::shared_ptr<const AirGraph> graph;
  };
  std::shared_ptr<Air> air = std::make_shared<Air>();
  /// The cached result of floors_of().
  struct Floors {
    std::once_flag once;
    std::shared_ptr<const LevelFloors> found;
  };
  std::shared_ptr<Floors> floors = std::make_shared<Floors>();
  /// The rooms that rooms_of() found last, without their names, and the merges and splits that they have.
  struct Rooms {
    std::mutex mutex;
    std::vector<RoomEdit> edits;
    std::shared_ptr<const RoomMap> map;
  };
  std::shared_ptr<Rooms> rooms = std::make_shared<Rooms>();

  /// Returns a hash of the solid, walkable and navigation triangles.
  [[nodiscard]] uint64_t hash_with_footing() const;
  [[nodiscard]] Box bounds() const { return geometry->bounds(); }
  /// Returns the number of the triangle on which the point lies, or nothing if none is within a centimetre.
  [[nodiscard]] std::optional<uint32_t> triangle_at(Vec3 point) const;
  [[nodiscard]] MaterialLook look_of(const std::string& name) const;
  /// Returns the acoustic material for one of the mesh's materials.
  [[nodiscard]] AcousticMaterial material_named(const std::string& name, const Project& project) const;
};

std::shared_ptr<const Level> import_level(const Project& project, const std::stop_token& stop = {});

/// Returns a warning if the bounds are implausible for a level that people walk in, which suggests a wrong unit or up
/// axis.
std::optional<std::string> implausible_size(const Box& bounds);

}  // namespace earshot
