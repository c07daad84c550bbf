#pragma once

#include "core/runtime/door.h"
#include "tests/support/scenes.h"

namespace earshot {

/// One storey of rooms of 5 × 3 × 5 m around the origin, with a door in the middle of every inner wall. The walls stand
/// at multiples of 5 m.
struct DoorBuilding {
  DoorBuilding(int rooms_along_x, int rooms_along_z) {
    const Int3 first(-rooms_along_x / 2, 0, -rooms_along_z / 2);
    const IndexBox rooms{first, {rooms_along_x, 1, rooms_along_z}};
    constexpr Vec3 room_size(5, 3, 5);
    mesh.room({Vec3(first) * room_size, Vec3(first + rooms.size) * room_size});
    rooms.for_each([&](Int3 room) {
      if (room.x > first.x) add_wall(Vec3(room) * room_size, {0, 0, 1}, 90);
      if (room.z > first.z) add_wall(Vec3(room) * room_size, {1, 0, 0}, 0);
    });
  }

  TestMesh mesh;
  std::vector<Door> doors;

 private:
  void add_wall(Vec3 corner, Vec3 along, float yaw_deg) {
    mesh.quad(corner, 2.0F * along, 3.0F * world_up).quad(corner + 3.0F * along, 2.0F * along, 3.0F * world_up);
    mesh.quad(corner + 2.0F * along + 2.0F * world_up, along, world_up);
    doors.push_back({.name = std::to_string(doors.size()),
                     .doorway = {.center = corner + 2.5F * along + world_up, .size = {1, 2}, .yaw_deg = yaw_deg}});
  }
};

}  // namespace earshot
