#pragma once

#include <span>

#include "audio/dsp/block.h"

namespace earshot {

/// Keeps the true peak, which includes the peaks between samples, under a ceiling by attenuating all channels together.
/// The limiter looks one block ahead, which adds one block of latency. A signal that stays under the ceiling passes
/// unchanged.
class Limiter {
 public:
  Limiter();

  /// Takes one block, writes the previous block, limited, to `interleaved`, and returns the lowest gain that was
  /// applied.
  float process(std::span<const Block> channels, float ceiling, std::span<float> interleaved);

 private:
  static constexpr size_t taps = 32;

  /// Returns the highest peak between the samples of one channel. The search ends half of `taps` before the end of
  /// `block`, and begins as far before its start.
  [[nodiscard]] float peak_between_samples(const Block& previous, const Block& block) const;

  /// For each tap, the weights of eight evenly spaced positions between two samples.
  std::array<std::array<Float4, 2>, taps> weights_;
  std::array<Block, max_channels> waiting_{};
  float waiting_limit_ = 1;
  float gain_ = 1;
};

}  // namespace earshot
