#pragma once

#include "core/base/names.h"
#include "core/base/space.h"
#include "core/base/stored.h"

namespace earshot {

enum class RoomEditKind : uint8_t {
  name,   ///< Names the room that holds `at`.
  merge,  ///< Joins the rooms that hold `at` and `other`.
  split,  ///< Divides the room that holds `at` along the upright plane through `at` that faces `yaw_deg`.
};
inline constexpr Names<RoomEditKind, 3> room_edit_kind_names{{"name", "merge", "split"}};

/// A designer's change to the rooms that are found. It knows its rooms by points in them, so it still applies after a
/// wall has moved. Edits apply in order, and names after all others.
struct RoomEdit {
  RoomEditKind kind = RoomEditKind::name;
  Vec3 at{0};
  Vec3 other{0};
  float yaw_deg = 0;
  std::string name;
  ObjectId id;
  UnknownKeys unknown;

  bool operator==(const RoomEdit&) const = default;
};

}  // namespace earshot
