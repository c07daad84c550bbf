// Small levels whose acoustics can be worked out by hand.
#pragma once

#include "core/bake/grid/cut_links.h"
#include "core/bake/job/engines.h"
#include "core/bake/wave/preset.h"
#include "core/level/floors/walkable.h"

namespace earshot {

/// Builds triangles with no thickness. Their material is called "Wall", unless add() names another.
class TestMesh {
 public:
  TestMesh& triangle(const Triangle& corners);
  TestMesh& quad(Vec3 corner, Vec3 along, Vec3 across);

  /// Adds flat ground that faces up, and extends `reach_m` from the origin in each direction.
  TestMesh& ground(float reach_m);

  /// room() adds a closed box whose faces point inward, and solid() adds one whose faces point outward.
  TestMesh& room(const Box& box);
  TestMesh& solid(const Box& box);

  /// Adds a wall across `room` at `x`, with a doorway that starts at the floor and spans the Z range `door_z`.
  TestMesh& partition(const Box& room, float x, Vec2 door_z, float door_height_m);

  TestMesh& add(const TestMesh& other);
  /// Adds the other mesh's triangles with a material of their own.
  TestMesh& add(const TestMesh& other, const std::string& material);

  /// Rotates the mesh about the vertical axis through the origin.
  TestMesh& turn(float yaw_deg);
  TestMesh& move(Vec3 offset);

  [[nodiscard]] const Mesh& mesh() const { return mesh_; }
  [[nodiscard]] std::string to_obj() const;
  [[nodiscard]] std::shared_ptr<const Level> level() const;
  [[nodiscard]] Scene scene(float absorption, const BakeSettings& settings = {}) const;
  [[nodiscard]] Scene scene_made_of(const MaterialChoice& material, const BakeSettings& settings = {}) const;

 private:
  Mesh mesh_{{}, {}, {"Wall"}};
};

/// Two tiny quads whose only purpose is to extend the level's bounds.
TestMesh empty_space(const Box& bounds);

/// Two rooms of 6 × 3 × 6 m on either side of x = 0, joined by a door from z = -0.6 to 0.6.
TestMesh two_rooms();

/// A hut of 8 × 3 × 6 m with no floor, and a door in its east wall.
TestMesh hut_at(Vec3 corner);

/// Square ground around the origin with a building on each plot of 20 m: huts, and on every fifth plot a tower.
TestMesh town(int plots_per_side, float tower_m);

/// A floor of 36 × 3 × 24 m, with a ring of corridors and a door into each of its 28 rooms.
TestMesh corridor_floor();

/// A Collada file whose node contains itself. Assimp follows the cycle until it crashes.
inline constexpr std::string_view endless_collada = R"(<?xml version="1.0"?><COLLADA version="1.4.1">
<library_geometries><geometry id="g"><mesh/></geometry></library_geometries>
<library_nodes><node id="n"><instance_node url="#n"/></node></library_nodes>
<library_visual_scenes><visual_scene id="w"><node><instance_node url="#n"/></node></visual_scene></library_visual_scenes>
<scene><instance_visual_scene url="#w"/></scene></COLLADA>)";

/// Returns the simulation info for a probe whose fields are synthetic.
inline SimulationInfo made_up_simulation() {
  return {{"made up", 1}, 0.5F, 32.5F, 90};
}

Bake bake_probes(const Scene& scene, const std::vector<Vec3>& probes, Quality quality);

/// Lays out probes automatically, and bakes only the probes that these listeners use.
Bake bake_around(const Scene& scene, std::span<const Vec3> listeners, Quality quality = Quality::standard);

/// Returns the share of the surface's area on which a listener at this height can see a probe.
double covered_share(const WalkableSurface& surface, const Bake& bake, float height_m = head_height_m);

}  // namespace earshot
