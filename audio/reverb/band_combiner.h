#pragma once

#include "audio/dsp/quad.h"
#include "core/runtime/bands.h"

namespace earshot {

/// Makes one signal from the lows of one input, the mids of a second and the highs of a third.
///
/// The crossovers are Butterworth filters of order 11. They have to be steep, because a band with a long decay would
/// otherwise outlast its neighbour within that neighbour's own range. Each crossover is the sum and the difference of
/// two all-pass filters, so three equal inputs come out with a flat spectrum.
class BandCombiner {
 public:
  QuadBlock process(const ByEnum<Band, QuadBlock, 3>& inputs);

 private:
  /// One of the two all-pass filters of a crossover. The two take alternate poles of the Butterworth filter.
  class AllPass {
   public:
    AllPass(float crossover_hz, size_t first_pole);
    void process(QuadBlock& frames);

   private:
    struct Section {
      std::array<Float4, 3> weights;
      Float4 band_gain;
      Float4 low_gain;
      Float4 input_gain = all4(1);
      Float4 band_state;
      Float4 low_state;
    };
    std::array<Section, 3> sections_;
  };

  /// Replaces `lower` with its lows and the highs of `upper`.
  static void cross(QuadBlock& lower, QuadBlock upper, std::array<AllPass, 2>& filters);

  std::array<AllPass, 2> low_to_mid_{AllPass(crossovers_hz[0], 0), AllPass(crossovers_hz[0], 1)};
  std::array<AllPass, 2> mid_to_high_{AllPass(crossovers_hz[1], 0), AllPass(crossovers_hz[1], 1)};
  AllPass high_alignment_{crossovers_hz[0], 0};  ///< Gives the highs the phase that the first crossover gives the mids.
};

}  // namespace earshot
