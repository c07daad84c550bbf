#pragma once

#include <optional>

#include "core/runtime/paths/taut_path.h"

namespace earshot {

/// What one source's previous query found. A quick query continues from this instead of searching.
struct PathMemory {
  /// A summary of the shortest route that passes no door.
  struct DoorlessRoute {
    Vec3 listener{0};
    Vec3 source{0};
    float detour_m = infinity;  ///< The detour is infinite if there is no such route that matters.
    Vec3 first_turn{0};
  };

  Bends path;
  std::optional<DoorlessRoute> doorless;
};

}  // namespace earshot
