#pragma once

#include <span>

namespace earshot {

inline constexpr float min_decay_s = 0.05F;
inline constexpr float max_decay_s = 20;

/// Times to fall 60 dB, between min_decay_s and max_decay_s.
struct DecayTimes {
  float early_s = min_decay_s;  ///< At the slope from 0 to -10 dB.
  float late_s = min_decay_s;   ///< At the slope from -5 to -25 dB (T20).
};

/// Fits lines to the backward integral of a response's energy, given in equal bins. A response that is cut off
/// before it has died is continued at the slope of its last part.
DecayTimes measure_decay(std::span<const float> energy_bins, float bin_s);

}  // namespace earshot
