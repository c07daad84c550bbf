#pragma once

#include <optional>
#include <string>

#include "core/base/space.h"
#include "core/base/stored.h"

namespace earshot {

/// An upright rectangle. With yaw 0 it lies in a plane of constant Z.
struct Doorway {
  Vec3 center{0};
  Vec2 size{1, 2.1F};  ///< Width and height.
  float yaw_deg = 0;

  /// Along its width, its height and its normal, from its centre.
  [[nodiscard]] Vec3 to_own(Vec3 point) const { return (point - center) * yaw_rotation(yaw_deg); }
  [[nodiscard]] TurnedBox as_box(float depth_m) const { return {center, {size, depth_m}, yaw_deg}; }
  bool operator==(const Doorway&) const = default;
};

inline constexpr size_t max_doors = 2048;
inline constexpr float min_door_size_m = 0.1F;
inline constexpr float max_door_size_m = 100;

/// Something that can shut an opening which the bake has open.
struct Door {
  std::string name;
  Doorway doorway;
  float open = 1;  ///< From 0 to 1.
  float closed_db = -25;
  float closed_lowpass_hz = 1000;
  std::string state;  ///< As this game state comes on, it moves to `open_in_state`.
  float open_in_state = 0;
  float cycle_s = 0;  ///< Above 0, it shuts and opens again this often in an audition.
  /// What is cut out of the level. It stays where it is when the door moves, so that the bake stays current.
  std::optional<TurnedBox> leaf;
  ObjectId id;
  UnknownKeys unknown;
  UnknownKeys unknown_in_leaf;

  bool operator==(const Door&) const = default;
};

}  // namespace earshot
