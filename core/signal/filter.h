#pragma once

#include <cmath>
#include <numbers>

#include "core/signal/sample_rate.h"

namespace earshot {

/// A two-pole Butterworth filter in state-variable form, which stays quiet while its cut-off moves.
class StateVariableFilter {
 public:
  struct Output {
    float low;
    float high;
  };

  explicit StateVariableFilter(float cutoff_hz = 1000) { set_cutoff(cutoff_hz); }

  void set_cutoff(float cutoff_hz) { set_tuning(tuning_for(cutoff_hz)); }

  /// The same in two steps, of which the second is cheap enough for every frame of a sweep.
  static float tuning_for(float cutoff_hz) { return std::tan(std::numbers::pi_v<float> * cutoff_hz / sample_rate_hz); }
  void set_tuning(float tuning) {
    gain_ = tuning;
    scale_ = 1 / (1 + gain_ * (gain_ + damping));
  }

  Output process(float input) {
    const float high = (input - (damping + gain_) * band_state_ - low_state_) * scale_;
    const float band = gain_ * high + band_state_;
    const float low = gain_ * band + low_state_;
    band_state_ = gain_ * high + band;
    low_state_ = gain_ * band + low;
    return {low, high};
  }

 private:
  static constexpr float damping = std::numbers::sqrt2_v<float>;
  float gain_ = 0;
  float scale_ = 0;
  float band_state_ = 0;
  float low_state_ = 0;
};

}  // namespace earshot
