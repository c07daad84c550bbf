// Small levels whose acoustics can be worked out by hand.
#pragma once

#include "core/bake/cut_links.h"

namespace earshot {

/// Builds triangles with no thickness, all of one material called "Wall".
class TestMesh {
 public:
  TestMesh& quad(Vec3 corner, Vec3 along, Vec3 across);

  /// A closed box that faces inward; a solid faces outward.
  TestMesh& room(const Box& box);
  TestMesh& solid(const Box& box);

  /// A wall across `room` at this X, with a door from the floor up between two values of Z.
  TestMesh& partition(const Box& room, float x, Vec2 door_z, float door_height_m);

  /// About the vertical through the origin.
  TestMesh& turn(float yaw_deg);

  [[nodiscard]] const Mesh& mesh() const { return mesh_; }
  [[nodiscard]] std::string to_obj() const;
  [[nodiscard]] Scene scene(float absorption) const;

 private:
  Mesh mesh_{{}, {}, {"Wall"}};
};

/// Two rooms of 6 × 3 × 6 m on either side of x = 0, joined by a door from z = -0.6 to 0.6.
TestMesh two_rooms();

Bake bake_probes(const Scene& scene, const std::vector<Vec3>& probes, Quality quality);

}  // namespace earshot
