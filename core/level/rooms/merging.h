#pragma once

#include "core/level/rooms/segments.h"

namespace earshot {

/// The headroom of a place that counts toward a room's floor.
inline constexpr float standing_room_m = 1.7F;

/// Merges the segments wherever the air does not narrow between them. The result has one part for each place that is
/// large enough to be a room. The spans of all other places get no_room.
AirParts merge_segments(const AirColumns& air, const AirParts& segments, std::span<const float> clearances_m);

}  // namespace earshot
