#include "tests/support/scenes.h"

#include <fmt/format.h>

#include <set>

#include "core/bake/layout/probe_placement.h"
#include "core/level/parallel.h"
#include "core/runtime/query/stencil.h"

namespace earshot {

TestMesh& TestMesh::triangle(const Triangle& corners) {
  mesh_.triangles.push_back(corners);
  mesh_.triangle_materials.push_back(0);
  return *this;
}

TestMesh& TestMesh::quad(Vec3 corner, Vec3 along, Vec3 across) {
  mesh_.add_quad(corner, along, across);
  return *this;
}

TestMesh& TestMesh::ground(float reach_m) {
  return quad({-reach_m, 0, -reach_m}, {0, 0, 2 * reach_m}, {2 * reach_m, 0, 0});
}

TestMesh& TestMesh::add(const TestMesh& other) {
  std::ranges::copy(other.mesh_.triangles, std::back_inserter(mesh_.triangles));
  mesh_.triangle_materials.resize(mesh_.triangles.size());
  return *this;
}

TestMesh& TestMesh::add(const TestMesh& other, const std::string& material) {
  std::ranges::copy(other.mesh_.triangles, std::back_inserter(mesh_.triangles));
  mesh_.triangle_materials.resize(mesh_.triangles.size(), static_cast<uint32_t>(mesh_.material_names.size()));
  mesh_.material_names.push_back(material);
  return *this;
}

TestMesh& TestMesh::move(Vec3 offset) {
  for (Triangle& triangle : mesh_.triangles) {
    for (Vec3& corner : triangle) corner += offset;
  }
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
  for (size_t triangle = 0; triangle < mesh_.triangles.size(); ++triangle) {
    const uint32_t material = mesh_.triangle_materials[triangle];
    if (triangle == 0 || material != mesh_.triangle_materials[triangle - 1])
      text += fmt::format("usemtl {}\n", mesh_.material_names[material]);
    text += fmt::format("f {} {} {}\n", 3 * triangle + 1, 3 * triangle + 2, 3 * triangle + 3);
  }
  return text;
}

std::shared_ptr<const Level> TestMesh::level() const {
  return std::make_shared<Level>(PlacedMeshes{mesh_});
}

Scene TestMesh::scene(float absorption, const BakeSettings& settings) const {
  return scene_made_of(absorption, settings);
}

Scene TestMesh::scene_made_of(const MaterialChoice& material, const BakeSettings& settings) const {
  return scene_of(level(), {.tuning = {.materials = {{"Wall", material}}}, .bake = settings});
}

TestMesh empty_space(const Box& bounds) {
  const Vec3 along(0.01F, 0, 0);
  const Vec3 across(0, 0.01F, 0);
  return TestMesh().quad(bounds.min, along, across).quad(bounds.max, along, across);
}

TestMesh two_rooms() {
  const Box both{{-6, 0, -3}, {6, 3, 3}};
  return TestMesh().room(both).partition(both, 0, {-0.6F, 0.6F}, 2.1F);
}

TestMesh hut_at(Vec3 corner) {
  const Box hut{corner, corner + Vec3(8, 3, 6)};
  const Vec3 up(0, 3, 0);
  TestMesh mesh =
      TestMesh().partition(hut, hut.max.x, Vec2(2, 3) + corner.z, 2.1F).quad(corner + up, {8, 0, 0}, {0, 0, 6});
  return mesh.quad(corner, up, {0, 0, 6}).quad(corner, {8, 0, 0}, up).quad(corner + Vec3(0, 0, 6), up, {8, 0, 0});
}

TestMesh town(int plots_per_side, float tower_m) {
  const float reach_m = 10 * static_cast<float>(plots_per_side);
  TestMesh mesh = TestMesh().ground(reach_m);
  IndexBox{Int3(0), {plots_per_side, 1, plots_per_side}}.for_each([&](Int3 plot) {
    const Vec3 corner = Vec3(plot) * 20.0F + Vec3(6 - reach_m, 0, 6 - reach_m);
    mesh.add((plot.x + 2 * plot.z) % 5 == 0 ? TestMesh().solid({corner, corner + Vec3(10, tower_m, 10)})
                                            : hut_at(corner));
  });
  return mesh;
}

TestMesh corridor_floor() {
  // The walls are built across X and turned, so that they run along the floor.
  TestMesh along;
  const auto wall_with_doors = [&](float z, int first_room, int end_room) {
    for (int room = first_room; room < end_room; ++room) {
      const float x = 4.5F * static_cast<float>(room);
      along.partition({{0, 0, x}, {0, 3, x + 4.5F}}, -z, Vec2(0.6F, 1.6F) + x + (z > 12 ? 2.0F : 0.0F), 2.1F);
    }
  };
  TestMesh mesh = TestMesh().room({{0, 0, 0}, {36, 3, 24}});
  const auto walls_between = [&](Vec2 z, int first_room, int end_room) {
    for (int room = first_room; room <= end_room; ++room)
      mesh.quad({4.5F * static_cast<float>(room), 0, z.x}, {0, 3, 0}, {0, 0, z.y - z.x});
  };
  wall_with_doors(5, 0, 8);
  walls_between({0, 5}, 1, 7);
  wall_with_doors(7.4F, 1, 7);
  wall_with_doors(16.6F, 1, 7);
  walls_between({7.4F, 16.6F}, 1, 7);
  mesh.quad({4.5F, 0, 12}, {0, 3, 0}, {27, 0, 0});
  wall_with_doors(19, 0, 8);
  walls_between({19, 24}, 1, 7);
  return mesh.add(along.turn(90));
}

Bake bake_probes(const Scene& scene, const std::vector<Vec3>& probes, Quality quality) {
  Bake bake = empty_bake(scene, probes);
  std::ranges::transform(probes, bake.probes.begin(),
                         [&](Vec3 probe) { return simulate_probe(scene, probe, quality); });
  return bake;
}

Bake bake_around(const Scene& scene, std::span<const Vec3> listeners, Quality quality) {
  Bake bake = empty_bake(scene, place_probes(*scene.level, {}));
  std::set<uint32_t> used;
  for (const Vec3 listener : listeners) {
    for (const auto& part : listener_stencil(bake, listener).probes) used.insert(part.item);
  }
  for_each_in_parallel(bake.probes.size(), [&](size_t probe) {
    if (!used.contains(probe)) return;
    bake.probes[probe] = simulate_probe(scene, bake.layout->positions()[probe], quality);
  });
  return bake;
}

double covered_share(const WalkableSurface& surface, const Bake& bake, float height_m) {
  double covered_m2 = 0;
  double total_m2 = 0;
  for (const WalkableSurface::Island& island : surface.islands) {
    for (const FloorSquare& square : island) {
      total_m2 += square.area_m2();
      if (!listener_stencil(bake, square.middle + height_m * world_up).probes.empty()) covered_m2 += square.area_m2();
    }
  }
  return covered_m2 / total_m2;
}

}  // namespace earshot
