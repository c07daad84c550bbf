#pragma once

#include <algorithm>
#include <cmath>

#include "audio/dsp/kernels.h"

namespace earshot {

/// A smoothed parameter that follows its target block by block, in about 30 ms. The smoothing filter has two poles, so
/// that a change also starts gently.
class Glide {
 public:
  /// A linear change over one block.
  struct Ramp {
    float from = 0;
    float to = 0;

    [[nodiscard]] bool is_zero() const { return from == 0 && to == 0; }
    [[nodiscard]] float at(size_t frame) const { return from + (to - from) * share_of_block(frame); }
  };

  float target = 0;

  [[nodiscard]] float value() const { return value_; }
  [[nodiscard]] bool is_zero() const { return value_ == 0 && target == 0; }
  /// Jumps to the target without smoothing.
  void arrive() { leading_ = value_ = target; }

  /// Advances by one block, and returns the value's ramp over that block.
  Ramp step() {
    constexpr float share_per_block = 0.3F;
    const float from = value_;
    leading_ += share_per_block * (target - leading_);
    value_ += share_per_block * (leading_ - value_);
    if (std::max(std::abs(target - value_), std::abs(target - leading_)) <= 1e-5F * std::abs(target) + 1e-8F) arrive();
    return {from, value_};
  }

 private:
  float leading_ = 0;
  float value_ = 0;
};

inline void add_ramped(const Block& samples, Glide::Ramp gain, float* output) {
  if (!gain.is_zero()) add_with_ramp(samples, gain.from, gain.to, output);
}

/// Returns the smoothstep of `share`: a curve from 0 to 1 with zero slope at both ends.
inline float eased(float share) {
  return share * share * (3 - 2 * share);
}

/// Returns the gain at `frame` for a fade of `steps` steps that moves from step `from` to step `to` during this block.
inline float fade_at(size_t frame, int from, int to, int steps) {
  const Glide::Ramp share{static_cast<float>(from) / static_cast<float>(steps),
                          static_cast<float>(to) / static_cast<float>(steps)};
  return eased(share.at(frame));
}

}  // namespace earshot
