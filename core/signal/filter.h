#pragma once

#include <array>
#include <cmath>
#include <numbers>

#include "core/signal/sample_rate.h"

namespace earshot {

inline constexpr float butterworth_damping = std::numbers::sqrt2_v<float>;

/// Returns the tuning of a filter: its cutoff as the bilinear transform warps it.
inline float tuning_for(float cutoff_hz) {
  return std::tan(std::numbers::pi_v<float> * cutoff_hz / sample_rate_hz);
}

/// Returns the filter coefficients for a tuning. The coefficients of two tunings may be interpolated to sweep the
/// filter.
inline std::array<float, 3> weights_for_tuning(float tuning, float damping = butterworth_damping) {
  const float scale = 1 / (1 + tuning * (tuning + damping));
  return {scale, tuning * scale, tuning * tuning * scale};
}

inline std::array<float, 3> filter_weights_for(float cutoff_hz) {
  return weights_for_tuning(tuning_for(cutoff_hz));
}

/// A two-pole Butterworth filter in state-variable form, which does not click while its cutoff moves. `Sample` is a
/// float, or a vector of floats to run several filters at once. `weights` holds the coefficients.
template <typename Sample>
struct WeightedFilter {
  struct Output {
    Sample low;
    Sample high;
  };

  Output process(Sample input) {
    const Sample difference = input - low_state;
    const Sample band = weights[0] * band_state + weights[1] * difference;
    const Sample rise = weights[1] * band_state + weights[2] * difference;
    const Sample low = low_state + rise;
    band_state = band + band - band_state;
    low_state = low + rise;
    return {low, input - butterworth_damping * band - low};
  }

  std::array<Sample, 3> weights{};
  Sample band_state{};
  Sample low_state{};
};

struct StateVariableFilter : WeightedFilter<float> {
  explicit StateVariableFilter(float cutoff_hz) : WeightedFilter{filter_weights_for(cutoff_hz)} {}
};

}  // namespace earshot
