#pragma once

#include <array>
#include <vector>

#include "audio/convolver.h"

namespace earshot {

/// The shared reverbs are a row of these decay times for indoors, then the same row for outdoors.
inline constexpr std::array bus_decays_s{0.25F, 0.5F, 1.0F, 2.0F, 4.0F, 8.0F};
inline constexpr size_t bus_count = 2 * bus_decays_s.size();

std::vector<Convolver> make_reverb_buses();

/// Gains to the buses that together decay in `decay_s`, with an energy of 1 in their first 200 ms.
std::array<float, bus_count> reverb_sends(float decay_s, float outdoorness);

}  // namespace earshot
