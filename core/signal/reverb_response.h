#pragma once

#include <array>
#include <cstdint>
#include <vector>

namespace earshot {

enum class Surroundings : uint8_t { indoor, outdoor };

using StereoResponse = std::array<std::vector<float>, 2>;

/// The span that a reverb's level is measured over. It matches the baked reflected energy.
inline constexpr float reflection_window_s = 0.2F;

/// Decaying noise with unrelated left and right. `decay_s` holds up to 1 kHz, and higher bands die sooner.
/// The first 200 ms have a flat spectrum and an energy of 1, summed over both channels.
StereoResponse generate_reverb_response(float decay_s, Surroundings surroundings);

}  // namespace earshot
