#include "tests/support/scenes.h"

#include <fmt/format.h>

#include "core/bake/probe_simulation.h"

namespace earshot {

TestMesh& TestMesh::quad(Vec3 corner, Vec3 along, Vec3 across) {
  mesh_.add_quad(corner, along, across);
  return *this;
}

TestMesh& TestMesh::room(const Box& box) {
  const glm::mat3 edges(box.size().x, 0, 0, 0, box.size().y, 0, 0, 0, box.size().z);
  for (int axis = 0; axis < 3; ++axis) {
    quad(box.min, edges[(axis + 1) % 3], edges[(axis + 2) % 3]);
    quad(box.min + edges[axis], edges[(axis + 2) % 3], edges[(axis + 1) % 3]);
  }
  return *this;
}

TestMesh& TestMesh::solid(const Box& box) {
  return room({box.max, box.min});
}

TestMesh& TestMesh::partition(const Box& room, float x, Vec2 door_z, float door_height_m) {
  const Vec3 up(0, room.size().y, 0);
  quad({x, room.min.y, room.min.z}, up, {0, 0, door_z.x - room.min.z});
  quad({x, room.min.y, door_z.y}, up, {0, 0, room.max.z - door_z.y});
  return quad({x, room.min.y + door_height_m, door_z.x}, up - door_height_m * world_up, {0, 0, door_z.y - door_z.x});
}

TestMesh& TestMesh::turn(float yaw_deg) {
  const glm::mat3 rotation = yaw_rotation(yaw_deg);
  for (Triangle& triangle : mesh_.triangles) {
    for (Vec3& corner : triangle) corner = rotation * corner;
  }
  return *this;
}

std::string TestMesh::to_obj() const {
  std::string text;
  for (const Triangle& triangle : mesh_.triangles) {
    for (const Vec3 corner : triangle) text += fmt::format("v {} {} {}\n", corner.x, corner.y, corner.z);
  }
  text += "usemtl Wall\n";
  for (size_t first = 1; first < 3 * mesh_.triangles.size(); first += 3) {
    text += fmt::format("f {} {} {}\n", first, first + 1, first + 2);
  }
  return text;
}

Scene TestMesh::scene(float absorption) const {
  return {std::make_shared<Level>(mesh_), {.materials = {{"Wall", absorption}}}};
}

TestMesh two_rooms() {
  const Box both{{-6, 0, -3}, {6, 3, 3}};
  return TestMesh().room(both).partition(both, 0, {-0.6F, 0.6F}, 2.1F);
}

Bake bake_probes(const Scene& scene, const std::vector<Vec3>& probes, Quality quality) {
  Bake bake = empty_bake(scene, probes);
  std::ranges::transform(probes, bake.probes.begin(),
                         [&](Vec3 probe) { return simulate_probe(scene, probe, quality); });
  return bake;
}

}  // namespace earshot
