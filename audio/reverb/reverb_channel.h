#pragma once

#include "audio/reverb/band_combiner.h"
#include "audio/reverb/convolver.h"
#include "core/signal/filter.h"

namespace earshot {

/// What one reverb bus plays.
struct BusResponse {
  /// The impulse response. If it repeats, this is only its first pass through the reverb's texture.
  StereoResponse start;
  ByBand decays_s{};  ///< The decay time in each octave.
  /// Whether the response goes on, by repeating `start` every texture_frames while each octave decays.
  bool repeats = false;

  /// Returns the mean decay time of a band's two octaves.
  [[nodiscard]] float decay_s(Band band) const {
    const size_t octave = 2 * static_cast<size_t>(band);
    return std::sqrt(decays_s[octave] * decays_s[octave + 1]);
  }
};

/// Plays one reverb bus, which has a sound field as its input in each band. It does no work while it is silent.
class ReverbChannel {
 public:
  ReverbChannel(const BusResponse& response, size_t stagger);

  /// Adds to the input of the next block.
  void send(Band band, const QuadBlock& field, Glide::Ramp gain);
  /// Multiplies the next block's input by a fade, whose arguments are those of fade_at().
  void fade_input(int from, int to, int steps);
  /// Adds the next block to `output`. Returns false if the reverb is silent.
  bool add_block(QuadBlock& output);

 private:
  void add_repeat();

  ByEnum<Band, QuadBlock, 3> inputs_;
  bool has_input_ = false;
  BandCombiner combiner_;
  Convolver convolver_;
  size_t ringing_blocks_;
  size_t blocks_left_ = 0;

  /// A repeating response is played by feeding the convolver's input back after texture_frames. A decay of 20 s then
  /// costs no more than one of 2.5 s. This ring buffer is empty if the response does not repeat.
  std::vector<QuadBlock> earlier_inputs_;
  size_t oldest_ = 0;
  BandValues repeat_gains_;
  float top_gain_ = 1;  ///< The gain of the octaves above the high band, relative to that band's.
  WeightedFilter<Float4> top_shelf_;
};

}  // namespace earshot
