#pragma once

#include <array>
#include <atomic>
#include <cstddef>

#include "core/base/float4.h"
#include "core/signal/sample_rate.h"

namespace earshot {

/// The mixer works in blocks of this many frames, live and offline.
inline constexpr size_t block_frames = 256;
inline constexpr float block_s = static_cast<float>(block_frames) / sample_rate_hz;

inline constexpr size_t max_channels = 12;

using Block = std::array<float, block_frames>;

/// Returns the fraction of the block that has passed at the end of `frame`, which is 1 for the last frame.
inline float share_of_block(size_t frame) {
  return static_cast<float>(static_cast<int>(frame) + 1) / block_frames;
}

inline float peak_of(const Block& samples) {
  // Process four samples at a time, because the compiler may not vectorise this loop by itself.
  Float4 peaks = all4(0);
  for (size_t frame = 0; frame < block_frames; frame += 4) {
    const Float4 four = Float4::load(&samples[frame]);
    peaks = larger(peaks, larger(four, -four));
  }
  return largest(peaks);
}

/// Holds the largest value since the last take(). One thread may call note() while another calls take().
class PeakHold {
 public:
  void note(float value) {
    if (value > peak_.load(std::memory_order_relaxed)) peak_.store(value, std::memory_order_relaxed);
  }
  float take() { return peak_.exchange(0); }

 private:
  std::atomic<float> peak_ = 0;
};

}  // namespace earshot
