// Four signals side by side, with one Float4 for each frame.
#pragma once

#include "audio/dsp/glide.h"

namespace earshot {

struct alignas(vector_bytes) QuadBlock : std::array<Float4, block_frames> {};

inline QuadBlock quad_of(const std::array<const float*, 4>& signals) {
  QuadBlock quad;
  for (size_t frame = 0; frame < block_frames; frame += 4) {
    std::ranges::copy(transposed({Float4::load(signals[0] + frame), Float4::load(signals[1] + frame),
                                  Float4::load(signals[2] + frame), Float4::load(signals[3] + frame)}),
                      &quad[frame]);
  }
  return quad;
}

inline std::array<Block, 4> signals_of(const QuadBlock& quad) {
  std::array<Block, 4> signals{};
  for (size_t frame = 0; frame < block_frames; frame += 4) {
    const std::array<Float4, 4> columns = transposed({quad[frame], quad[frame + 1], quad[frame + 2], quad[frame + 3]});
    for (size_t signal = 0; signal < 4; ++signal) columns[signal].store(&signals[signal][frame]);
  }
  return signals;
}

inline void add_ramped(const QuadBlock& frames, Glide::Ramp gain, Float4* output) {
  if (gain.is_zero()) return;
  add_with_ramp({reinterpret_cast<const float*>(frames.data()), 4 * block_frames}, gain.from, gain.to,
                reinterpret_cast<float*>(output));
}

/// Four gains that glide together.
class QuadGlide {
 public:
  /// A linear change of the four gains over one block.
  struct Ramp {
    Float4 from;
    Float4 to;

    /// Adds `samples` to each of the four signals of `output`, with that signal's gain.
    void spread(const Block& samples, Float4* output) const {
      const Float4 step = (to - from) / float{block_frames};
      // Four frames have a gain each, so that no frame has to wait for the previous frame's sum.
      std::array gains{from + step, from + 2 * step, from + 3 * step, from + 4 * step};
      for (size_t frame = 0; frame < block_frames; frame += 4) {
        for (size_t offset = 0; offset < 4; ++offset) {
          output[frame + offset] += gains[offset] * samples[frame + offset];
          gains[offset] += 4 * step;
        }
      }
    }
  };

  void set_target(Float4 target) {
    for (size_t signal = 0; signal < 4; ++signal) gains_[signal].target = target[signal];
  }
  void arrive() { std::ranges::for_each(gains_, &Glide::arrive); }

  Ramp step() {
    const Float4 from = value();
    std::ranges::for_each(gains_, &Glide::step);
    return {from, value()};
  }

 private:
  [[nodiscard]] Float4 value() const {
    return Float4(gains_[0].value(), gains_[1].value(), gains_[2].value(), gains_[3].value());
  }

  std::array<Glide, 4> gains_;
};

}  // namespace earshot
