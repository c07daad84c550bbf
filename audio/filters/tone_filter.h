#pragma once

#include "audio/dsp/glide.h"
#include "audio/filters/swept_section.h"
#include "core/base/space.h"
#include "core/runtime/bands.h"

namespace earshot {

/// Gives a sound its level in each of the three bands, with a smooth response between them. The levels are met at 125
/// Hz, 700 Hz and 4 kHz. The filter itself has a gain of 1 at 700 Hz, and the caller applies the mid band's gain.
class ToneFilter {
 public:
  /// Neighbouring bands can differ by at most this much.
  static constexpr float widest_step_db = 40;

  void set_target(float mid_db, const Tone& tone);
  /// Jumps to the target without gliding.
  void arrive();
  /// Prepares `sections` for the next block, and returns the mid band's gain over that block.
  Glide::Ramp step();

  [[nodiscard]] float target_gain() const { return gains_[Band::mid].target; }
  [[nodiscard]] bool is_silent() const { return gains_[Band::mid].is_zero(); }

  /// Two pairs of a low and a high shelf, in series. The second pair is idle unless a step is too steep for the first.
  std::array<SweptSection, 4> sections;

 private:
  void sweep_to_gains();

  /// The bands' gains glide, and not their ratios, so that no band overshoots on its way.
  ByEnum<Band, Glide, 3> gains_;
  Vec2 ratios_{1};  ///< The low and the high band's gain relative to the mid band's, as the sections now make them.
};

}  // namespace earshot
