#pragma once

#include "core/audition/listening.h"

namespace earshot {

/// Returns the index of the door that stands in the opening, if there is one.
std::optional<size_t> door_in(const Opening& opening, std::span<const Door> doors);

/// Returns, for each opening, the share of the airborne sound from `source` to `listener` that would be lost if the
/// opening were sealed. Doors stand as `listening` has them, and its `door_openness` must be filled. Openings that the
/// sound passes one after the other each carry all of it. A hole in a floor or a roof gets 0, because it cannot be
/// shut. The bake needs no baked probes.
std::vector<float> opening_shares(const RoomMap& map, const Bake& bake, const Listening& listening, Vec3 source,
                                  Vec3 listener);

}  // namespace earshot
