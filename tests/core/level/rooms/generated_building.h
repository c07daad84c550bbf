#pragma once

#include <random>

#include "core/runtime/rooms/room_map.h"
#include "tests/support/scenes.h"

namespace earshot {

/// A random building whose rooms and openings are known. Each storey has an L-shaped corridor with rooms along its two
/// outer sides and a hall in its angle. A stair in the hall leads through a hole to the next storey.
class GeneratedBuilding {
 public:
  struct KnownRoom {
    Vec3 inside;
    float volume_m3;
  };
  struct KnownOpening {
    Vec3 center;
    Vec2 size;
    OpeningKind kind;
  };

  explicit GeneratedBuilding(unsigned seed) : random_(seed) {
    wall_m_ = std::array{0.0F, 0.12F, 0.2F, 0.35F}.at(seed % 4);
    height_m_ = between(2.6F, 3.8F);
    const float depth_m = between(3.2F, 6);
    const float corridor_m = depth_m + wall_m_ + between(1.5F, 2.8F);
    size_ = {corridor_m + between(8, 14), corridor_m + between(8, 14)};
    const int storeys = 1 + static_cast<int>(seed / 4 % 3);
    const Vec2 stair_start(corridor_m + 1.5F, corridor_m + between(2, 3));
    if (seed % 5 > 0) mesh.quad({-8, -0.01F, -8}, {0, 0, size_.y + 16}, {size_.x + 16, 0, 0});
    for (int storey = 0; storey <= storeys; ++storey) {
      floor_y_ = static_cast<float>(storey) * (height_m_ + wall_m_);
      const Vec2 hole = stair_start + Vec2(0, storey % 2 == 0 ? 2.2F : 0);
      add_slab(storey > 0 && storey < storeys ? std::optional(hole) : std::nullopt);
      if (storey < storeys) add_storey(depth_m, corridor_m);
    }
    const float yaw_deg = seed % 7 == 0 ? 0 : between(0, 360);
    const Vec3 offset(between(-40, 40), between(-5, 5), between(-40, 40));
    mesh.turn(yaw_deg).move(offset);
    for (KnownRoom& room : rooms) room.inside = yaw_rotation(yaw_deg) * room.inside + offset;
    for (KnownOpening& opening : openings) opening.center = yaw_rotation(yaw_deg) * opening.center + offset;
  }

  TestMesh mesh;
  std::vector<KnownRoom> rooms;
  std::vector<KnownOpening> openings;

 private:
  /// An opening in a wall: its middle along the wall, its size, and the height of its sill.
  struct Hole {
    float along_m;
    Vec2 size;
    float sill_m;
  };

  float between(float low, float high) { return low + (high - low) * static_cast<float>(random_() % 10'000) / 10'000; }
  bool by_chance(float share) { return between(0, 1) < share; }

  /// Adds a box, or one sheet if the box has no thickness.
  void add_box(Vec3 min, Vec3 max) {
    const Vec3 size = max - min;
    if (std::min({size.x, size.y, size.z}) > 0) {
      mesh.solid({min, max});
    } else if (size.y == 0 && size.x > 0 && size.z > 0) {
      mesh.quad(min, {0, 0, size.z}, {size.x, 0, 0});
    } else if (size.y > 0 && size.x + size.z > 0) {
      mesh.quad(min, {size.x, 0, size.z}, {0, size.y, 0});
    }
  }

  void add_slab(std::optional<Vec2> hole) {
    const auto add = [&](Vec2 min, Vec2 max) { add_box({min.x, floor_y_ - wall_m_, min.y}, {max.x, floor_y_, max.y}); };
    const Vec2 first(-wall_m_ / 2);
    const Vec2 last = size_ + wall_m_ / 2;
    if (!hole) {
      add(first, last);
      return;
    }
    const Vec2 size(4.2F, 1.2F);
    const Vec2 end = *hole + size;
    add(first, {hole->x, last.y});
    add({end.x, first.y}, last);
    add({hole->x, first.y}, {end.x, hole->y});
    add({hole->x, end.y}, {end.x, last.y});
    openings.push_back(
        {{hole->x + size.x / 2, floor_y_ - wall_m_ / 2, hole->y + size.y / 2}, size, OpeningKind::other});
    constexpr float steps = 17;
    const float rise_m = (height_m_ + wall_m_) / steps;
    for (int step = 1; step < steps; ++step) {
      const auto down = static_cast<float>(step);
      const Vec3 corner(end.x - 0.28F * (down - 1), floor_y_ - rise_m * down, end.y);
      add_box(corner - Vec3(0.28F, 0.05F, size.y), corner);
    }
  }

  /// Adds a wall that runs along X (0) or Z (1) from `from_m` to `to_m`, at `across_m` on the other axis.
  void add_wall(int axis, float across_m, float from_m, float to_m, std::optional<Hole> hole = {}) {
    const auto point = [&](float along_m, float y, float side_m) {
      return axis == 0 ? Vec3(along_m, floor_y_ + y, across_m + side_m)
                       : Vec3(across_m + side_m, floor_y_ + y, along_m);
    };
    const auto add = [&](Vec2 min, Vec2 max) {
      if (min.y < max.y) add_box(point(min.x, min.y, -wall_m_ / 2), point(max.x, max.y, wall_m_ / 2));
    };
    if (hole) {
      const Vec2 min(hole->along_m - hole->size.x / 2, hole->sill_m);
      const Vec2 max = min + hole->size;
      add({from_m - wall_m_ / 2, 0}, {min.x, height_m_});
      add({min.x, 0}, {max.x, min.y});
      add({min.x, max.y}, {max.x, height_m_});
      add({max.x, 0}, {to_m + wall_m_ / 2, height_m_});
      openings.push_back({point(hole->along_m, (min.y + max.y) / 2, 0), hole->size,
                          hole->sill_m > 0 ? OpeningKind::window : OpeningKind::door});
    } else {
      add({from_m - wall_m_ / 2, 0}, {to_m + wall_m_ / 2, height_m_});
    }
  }

  Hole hole_between(float from_m, float to_m, Vec2 size, float sill_m) {
    const float margin_m = size.x / 2 + wall_m_ / 2 + 0.25F;
    return {between(from_m + margin_m, to_m - margin_m), size, sill_m};
  }
  /// One door in ten reaches the ceiling.
  Hole door_between(float from_m, float to_m) {
    return hole_between(from_m, to_m, {between(0.8F, 1.3F), by_chance(0.1F) ? height_m_ : between(2, 2.3F)}, 0);
  }
  std::optional<Hole> maybe_window_between(float from_m, float to_m) {
    if (by_chance(0.3F)) return std::nullopt;
    return hole_between(from_m, to_m, {between(0.7F, 1.8F), between(0.7F, 1.4F)}, between(0.8F, 1.1F));
  }

  /// Lists a room between the middles of its walls, and furnishes it.
  void add_room(Vec2 min, Vec2 max) {
    const Vec2 size = max - min - wall_m_;
    rooms.push_back({{(min.x + max.x) / 2, floor_y_ + 2.1F, (min.y + max.y) / 2}, size.x * size.y * height_m_});
    const auto place = [&](float margin_m) {
      return Vec3(between(min.x + margin_m, max.x - margin_m), floor_y_, between(min.y + margin_m, max.y - margin_m));
    };
    TestMesh table = TestMesh()
                         .solid({{-0.6F, 0.72F, -0.4F}, {0.6F, 0.76F, 0.4F}})
                         .solid({{-0.05F, 0, -0.05F}, {0.05F, 0.72F, 0.05F}});
    mesh.add(table.turn(between(0, 90)).move(place(1)));
    if (by_chance(0.6F))
      mesh.add(TestMesh().solid({{-0.4F, 0, -0.2F}, {0.4F, 1.9F, 0.2F}}).turn(between(0, 90)).move(place(1.3F)));
    if (by_chance(0.4F)) {
      const Vec3 at = place(1);
      add_box({min.x, floor_y_ + height_m_ - 0.3F, at.z}, {max.x, floor_y_ + height_m_, at.z + 0.25F});
    }
    if (std::min(size.x, size.y) < 7) return;
    for (const float x : {min.x + 2.5F, max.x - 2.5F})
      add_box({x, floor_y_, max.y - 1.7F}, {x + 0.45F, floor_y_ + height_m_, max.y - 1.25F});
  }

  /// Adds the rooms along one outer side of the corridor, from `from_m` to the end of the building.
  void add_row(int axis, float from_m, float depth_m) {
    for (float start_m = from_m; start_m < size_[axis];) {
      const float wanted_m = start_m + between(3.2F, 7);
      const float end_m = wanted_m > size_[axis] - 3.2F ? size_[axis] : wanted_m;
      add_wall(axis, 0, start_m, end_m, maybe_window_between(start_m, end_m));
      add_wall(axis, depth_m, start_m, end_m, door_between(start_m, end_m));
      const bool is_last = end_m == size_[axis];
      add_wall(1 - axis, end_m, 0, depth_m,
               !is_last && by_chance(0.25F) ? std::optional(door_between(0, depth_m)) : std::nullopt);
      add_room(axis == 0 ? Vec2(start_m, 0) : Vec2(0, start_m),
               axis == 0 ? Vec2(end_m, depth_m) : Vec2(depth_m, end_m));
      start_m = end_m;
    }
  }

  void add_storey(float depth_m, float corridor_m) {
    for (const int axis : {0, 1}) {
      add_row(axis, depth_m, depth_m);
      add_wall(axis, 0, 0, depth_m);
      add_wall(axis, depth_m, 0, depth_m, axis == 0 ? std::optional(door_between(0, depth_m)) : std::nullopt);
      add_wall(axis, corridor_m, corridor_m, size_[axis], door_between(corridor_m, size_[axis]));
      add_wall(axis, size_[1 - axis], corridor_m, size_[axis], maybe_window_between(corridor_m, size_[axis]));
      const Hole entrance{(depth_m + corridor_m) / 2, {1, 2.1F}, 0};
      add_wall(axis, size_[1 - axis], depth_m, corridor_m, floor_y_ == 0 ? std::optional(entrance) : std::nullopt);
    }
    add_room(Vec2(0), Vec2(depth_m));
    add_room(Vec2(corridor_m), size_);
    rooms.back().inside.z = corridor_m + 1;
    const float width_m = corridor_m - depth_m - wall_m_;
    rooms.push_back({{(depth_m + corridor_m) / 2, floor_y_ + 1.6F, (depth_m + corridor_m) / 2},
                     width_m * (size_.x + size_.y - 2 * (depth_m + wall_m_) - width_m) * height_m_});
  }

  std::mt19937 random_;
  float wall_m_ = 0;
  float height_m_ = 0;
  float floor_y_ = 0;
  Vec2 size_{0};
};

/// Counts how much of generated buildings is found: rooms whose volume is within 10%, and openings of the right kind
/// whose centre and size are within 0.25 m.
struct FoundShare {
  int rooms = 0;
  int right_rooms = 0;
  int found_rooms = 0;
  int openings = 0;
  int right_openings = 0;
  int found_openings = 0;

  void add(const GeneratedBuilding& building, const RoomMap& map) {
    rooms += static_cast<int>(building.rooms.size());
    openings += static_cast<int>(building.openings.size());
    found_rooms += static_cast<int>(map.rooms.size() - 1);
    found_openings += static_cast<int>(map.openings.size());
    for (const auto& [inside, volume_m3] : building.rooms) {
      const uint32_t room = map.room_at(inside);
      right_rooms += static_cast<int>(room != no_room && std::abs(map.rooms[room].volume_m3 / volume_m3 - 1) <= 0.1F);
    }
    for (const GeneratedBuilding::KnownOpening& known : building.openings) {
      right_openings += static_cast<int>(
          std::ranges::any_of(map.openings, [&](const Opening& opening) { return is_like(opening, known); }));
    }
  }

  static bool is_like(const Opening& opening, const GeneratedBuilding::KnownOpening& known) {
    Vec2 size = opening.frame.size;
    if (opening.is_horizontal && size.x < size.y) size = {size.y, size.x};
    return opening.kind == known.kind && glm::distance(opening.frame.center, known.center) <= 0.25F &&
           glm::all(glm::lessThanEqual(glm::abs(size - known.size), Vec2(0.25F)));
  }
};

}  // namespace earshot
