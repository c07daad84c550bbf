#include "core/runtime/design/mix.h"

namespace earshot {
namespace {

constexpr float dullest_hz = 500;

BandValues scaled_decays_s(float mid_s, BandValues ratios) {
  for (float& ratio : ratios.values) ratio = std::min(ratio * mid_s, longest_played_decay_s);
  return ratios;
}

/// The baked direction covers the first 200 ms, which lean toward the source even in a diffuse room. The tail does not,
/// so a weak direction is played as none.
Vec3 played_reverb_direction(Vec3 baked) {
  constexpr float diffuse_length = 0.2F;
  const float length = glm::length(baked);
  return length > diffuse_length ? baked * ((length - diffuse_length) / (1 - diffuse_length) / length) : Vec3(0);
}

/// Only the echo's mid band is baked. The other bands differ by the air's absorption along the echo's longer path.
Tone late_echo_tone_of(const Acoustics& acoustics) {
  constexpr BandValues air_db_per_m{{-0.0009F, -0.0037F, -0.0198F}};
  Tone tone = tone_of(air_db_per_m);
  for (float& gain_db : tone.values) gain_db *= speed_of_sound_m_s * (acoustics.delay_s + acoustics.late_echo_delay_s);
  return tone;
}

}  // namespace

BandValues Mix::decays_s() const {
  return scaled_decays_s(decay_s, decay_ratios);
}

BandValues Mix::early_decays_s() const {
  return scaled_decays_s(early_decay_s, early_decay_ratios);
}

Mix Mix::in_band(Band band) const {
  Mix result = *this;
  result.dry_db = levels_of(dry_db, dry_tone)[band];
  result.through_db = levels_of(through_db, through_tone)[band];
  result.wet_db = levels_of(wet_db, wet_tone)[band];
  result.late_echo_db = levels_of(late_echo_db, late_echo_tone)[band];
  result.decay_s = decays_s()[band];
  result.early_decay_s = early_decays_s()[band];
  return result;
}

/// Above the bake's high band, the level is assumed to keep falling at the slope between the two bands, and at least as
/// steeply as in the shadow of an edge. The cutoff is the frequency at which the level is 21 dB below free field.
float extrapolated_muffling_hz(const Acoustics& acoustics) {
  constexpr float lost_db = -21;
  constexpr float edge_db_per_octave = 3;
  const float octaves_apart = acoustics.low_band_hz > 0 ? std::log2(acoustics.high_band_hz / acoustics.low_band_hz) : 1;
  const float db_per_octave =
      std::max((acoustics.initial_low_db - acoustics.initial_high_db) / octaves_apart, edge_db_per_octave);
  return std::clamp(acoustics.high_band_hz * std::exp2((acoustics.initial_high_db - lost_db) / db_per_octave),
                    dullest_hz, open_lowpass_hz);
}

/// The filter loses as much at 4 kHz as the slope from the mid to the high band does. That cutoff would fall abruptly
/// for the smallest losses, so it falls by at most an octave for each 2.6 dB.
float cutoff_for(const Tone& tone) {
  const float loss_db = -1.25F * tone[Band::high];
  if (loss_db < 1e-3F) return open_lowpass_hz;
  const float matching_hz = 4000 / std::pow(db_to_energy(loss_db) - 1, 0.25F);
  return std::clamp(std::max(matching_hz, open_lowpass_hz * std::exp2(-loss_db / 2.6F)), dullest_hz, open_lowpass_hz);
}

float nearness_at(float distance_m) {
  constexpr float inside_m = 0.05F;
  constexpr float outside_m = 0.6F;
  return 1 - glm::smoothstep(inside_m, outside_m, distance_m);
}

Mix physical_mix(const Answer& answer) {
  const Acoustics& acoustics = answer.acoustics;
  const auto at_distance = [loss_db = distance_loss_db(answer.straight_m)](float level_db) {
    return level_db > silence_db ? std::max(level_db - loss_db, silence_db) : silence_db;
  };
  Mix mix{.dry_db = at_distance(acoustics.initial_db),
          .wet_db = acoustics.reflected_db,
          .decay_s = acoustics.late_decay_s,
          .early_decay_s = acoustics.early_decay_s,
          .predelay_s = acoustics.predelay_s,
          .outdoorness = acoustics.outdoorness,
          .through_db = at_distance(acoustics.through_db[Band::mid]),
          .through_tone = tone_of(acoustics.through_db),
          .nearness = nearness_at(answer.straight_m)};
  if (acoustics.banded == 0) return mix;
  mix.dry_tone = {{acoustics.banded * (acoustics.initial_low_db - acoustics.initial_db), 0,
                   acoustics.banded * (acoustics.initial_high_db - acoustics.initial_db)}};
  mix.wet_tone = {{acoustics.reflected_low_offset_db, 0, acoustics.reflected_high_offset_db}};
  mix.decay_ratios = {{std::exp(acoustics.late_decay_low_log), 1, std::exp(acoustics.late_decay_high_log)}};
  mix.early_decay_ratios = {{std::exp(acoustics.early_decay_low_log), 1, std::exp(acoustics.early_decay_high_log)}};
  mix.has_band_decays = acoustics.banded > 0.5F;
  mix.reverb_direction = played_reverb_direction(acoustics.reverb_direction());
  if (acoustics.late_echo_db <= silence_db) return mix;
  mix.late_echo_db = acoustics.late_echo_db;
  mix.late_echo_tone = late_echo_tone_of(acoustics);
  mix.late_echo_delay_s = std::min(acoustics.late_echo_delay_s, max_late_echo_delay_s);
  mix.late_echo_direction = acoustics.late_echo_direction();
  return mix;
}

}  // namespace earshot
