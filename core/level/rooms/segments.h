#pragma once

#include "core/level/rooms/air_columns.h"

namespace earshot {

/// A division of the air into numbered parts. Part 0 is the open air.
struct AirParts {
  std::vector<uint32_t> of_span;
  uint32_t count = 1;
};

/// Returns each span's distance to the nearest wall, or to the open air. Beams and low furniture are not walls.
std::vector<float> measure_clearances(const AirColumns& air);

/// Divides the air into segments, each of which has one unbroken ceiling and about one width. A room usually has many
/// segments, but no segment reaches into two rooms.
AirParts find_segments(const AirColumns& air, std::span<const float> clearances_m);

}  // namespace earshot
