#include "core/runtime/mix.h"

namespace earshot {
namespace {

/// Sound that bends around things loses its highs, which the simulated band cannot show. The filter stays open
/// through the small losses that interference causes in plain sight, then closes by an octave for every 5 dB.
float muffling_hz(float initial_db) {
  constexpr float open_until_db = -4;
  constexpr float db_per_octave = 5;
  constexpr float dullest_hz = 500;
  const float octaves = std::min(initial_db - open_until_db, 0.0F) / db_per_octave;
  return std::max(open_lowpass_hz * std::exp2(octaves), dullest_hz);
}

}  // namespace

Mix design_mix(const Answer& answer, Category category) {
  const Acoustics& acoustics = answer.acoustics;
  Mix mix{.wet_db = acoustics.reflected_db, .decay_s = acoustics.late_decay_s, .outdoorness = acoustics.outdoorness};
  if (acoustics.initial_db > silence_db) {
    mix.dry_db = std::max(acoustics.initial_db - distance_loss_db(answer.straight_m), silence_db);
  }
  if (category == Category::shipped_default) mix.lowpass_hz = muffling_hz(acoustics.initial_db);
  return mix;
}

}  // namespace earshot
