#pragma once

#include "core/audition/listening.h"

namespace earshot {

/// How a room sounds when the source and the listener are both in it. Each value is the median over several such pairs.
struct RoomAcoustics {
  BandValues decay_s;    ///< The baked late decay time.
  float clarity_db = 0;  ///< C50 in the mid band: the energy of the first 50 ms over that of the rest.
  float outdoorness = 0;
  Mix designed;  ///< The default category's mix. Only its wet level, decay times, pre-delay, outdoorness and set shares
                 ///< are filled.
};

/// Returns the acoustics of each room. A room has none until one of its probes is baked.
std::vector<std::optional<RoomAcoustics>> measure_rooms(const RoomMap& map, const Bake& bake,
                                                        const Listening& listening);

/// Returns C50 for a direct sound followed by a reverb that falls at the early decay rate for 200 ms, and then at the
/// late rate.
float clarity_db_of(const Mix& mix);

}  // namespace earshot
