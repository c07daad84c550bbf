#pragma once

#include <optional>
#include <string>

#include "core/base/space.h"
#include "core/base/stored.h"
#include "core/runtime/bands.h"

namespace earshot {

/// The opening that a door closes, as an upright rectangle. With yaw 0 it lies in a plane of constant Z.
struct Doorway {
  Vec3 center{0};
  Vec2 size{1, 2.1F};  ///< Width and height.
  float yaw_deg = 0;

  /// Converts a world point to local coordinates: offsets from the centre along the width, the height and the normal.
  [[nodiscard]] Vec3 to_own(Vec3 point) const { return (point - center) * yaw_rotation(yaw_deg); }
  [[nodiscard]] TurnedBox as_box(float depth_m) const { return {center, {size, depth_m}, yaw_deg}; }
  /// Returns whether the segment between two points passes through the rectangle.
  [[nodiscard]] bool is_crossed_by(Vec3 from, Vec3 to) const {
    const Vec3 start = to_own(from);
    const Vec3 end = to_own(to);
    if ((start.z < 0) == (end.z < 0)) return false;
    const Vec2 crossing(glm::mix(start, end, start.z / (start.z - end.z)));
    return glm::all(glm::lessThanEqual(glm::abs(crossing), size / 2.0F));
  }
  bool operator==(const Doorway&) const = default;
};

inline constexpr size_t max_doors = 2048;
inline constexpr float min_door_size_m = 0.1F;
inline constexpr float max_door_size_m = 100;

/// A door that can close an opening at run time. The level is baked with the opening clear.
struct Door {
  std::string name;
  Doorway doorway;
  float open = 1;  ///< How far the door is open, from 0 (shut) to 1.
  float closed_db = -25;
  float closed_lowpass_hz = 1000;
  std::string state;  ///< The game state that moves the door to `open_in_state` as it fades in. May be empty.
  float open_in_state = 0;
  float cycle_s = 0;  ///< If above 0, the period with which the door shuts and reopens during an audition.
  /// The box around the door's mesh that is cut out of the level before baking. The box stays in place when the door is
  /// moved, so that the bake does not go out of date.
  std::optional<TurnedBox> leaf;
  ObjectId id;
  UnknownKeys unknown;
  UnknownKeys unknown_in_leaf;
  std::string material;  ///< The name of a built-in or custom material. It may be empty.
  /// The loss through the shut door in each band, which replaces `closed_db` and `closed_lowpass_hz`. In a design, the
  /// loss is that of the material.
  std::optional<BandValues> loss_bands_db;

  bool operator==(const Door&) const = default;
};

}  // namespace earshot
