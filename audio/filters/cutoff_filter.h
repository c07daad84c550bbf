#pragma once

#include "audio/dsp/glide.h"
#include "audio/filters/swept_section.h"
#include "core/base/units.h"

namespace earshot {

enum class Pass : uint8_t { low, high };

/// A two-pole low-pass or high-pass filter whose cutoff glides. Fully open, it leaves the signal unchanged.
template <Pass Kind>
class CutoffFilter {
 public:
  void set_target(float cutoff_hz) {
    closed_octaves_.target = std::clamp(closing * std::log2(cutoff_hz / open_hz), 0.0F, 9.96F);
  }

  /// Jumps to the target cutoff without gliding.
  void arrive() {
    closed_octaves_.arrive();
    section.sweep_to(coefficients());
  }

  /// Prepares `section` for the next block.
  void step() {
    const auto [from, to] = closed_octaves_.step();
    if (from == to) {
      section.hold();
    } else {
      section.sweep_to(coefficients());
    }
  }

  SweptSection section;

 private:
  static constexpr float open_hz = Kind == Pass::low ? open_lowpass_hz : open_highpass_hz;
  static constexpr float closing = Kind == Pass::low ? -1 : 1;

  /// The filter fades in over the first quarter octave from fully open.
  [[nodiscard]] SweptSection::Coefficients coefficients() const {
    const float share = std::min(4 * closed_octaves_.value(), 1.0F);
    const auto [first, second, third] = filter_weights_for(open_hz * std::exp2(closing * closed_octaves_.value()));
    if (Kind == Pass::low) return {first, second, third, 1 - share, 0, share};
    return {first, second, third, 1, -share * butterworth_damping, -share};
  }

  Glide closed_octaves_;
};

}  // namespace earshot
