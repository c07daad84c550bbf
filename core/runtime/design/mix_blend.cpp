#include "core/runtime/design/mix_blend.h"

namespace earshot {
namespace {

/// Blends one path's level. Returns the share with which to blend the path's other values, because those of a silent
/// path mean nothing.
float blend_level(float from_db, float to_db, float share, float& level_db) {
  // A fade from silence would otherwise be inaudible for most of its time.
  constexpr float fade_depth_db = 40;
  const bool is_from_silent = from_db <= silence_db;
  const bool is_to_silent = to_db <= silence_db;
  level_db = std::max(
      glm::mix(is_from_silent ? to_db - fade_depth_db : from_db, is_to_silent ? from_db - fade_depth_db : to_db, share),
      silence_db);
  if (is_from_silent) return 1;
  return is_to_silent ? 0 : share;
}

template <typename Values>
void blend_each(const Values& from, Values& to, float share) {
  for (size_t index = 0; index < from.size(); ++index) to[index] = glm::mix(from[index], to[index], share);
}

}  // namespace

Mix blended(const Mix& from, const Mix& to, float share) {
  if (share <= 0) return from;
  if (share >= 1) return to;
  Mix mix = to;
  for (float Mix::*value : {&Mix::outdoorness, &Mix::spread, &Mix::focus, &Mix::pitch_semitones, &Mix::nearness})
    mix.*value = glm::mix(from.*value, to.*value, share);
  for (float Mix::*cutoff : {&Mix::lowpass_hz, &Mix::wet_lowpass_hz, &Mix::highpass_hz, &Mix::through_lowpass_hz,
                             &Mix::dry_tone_hz, &Mix::wet_tone_hz}) {
    if (from.*cutoff != to.*cutoff && std::min(from.*cutoff, to.*cutoff) > 0)
      mix.*cutoff = from.*cutoff * std::pow(to.*cutoff / from.*cutoff, share);
  }
  blend_level(from.echo_db, to.echo_db, share, mix.echo_db);
  blend_each(from.dry_tone.values, mix.dry_tone.values, blend_level(from.dry_db, to.dry_db, share, mix.dry_db));
  blend_each(from.through_tone.values, mix.through_tone.values,
             blend_level(from.through_db, to.through_db, share, mix.through_db));

  const float wet_share = blend_level(from.wet_db, to.wet_db, share, mix.wet_db);
  for (float Mix::*time : {&Mix::decay_s, &Mix::early_decay_s, &Mix::predelay_s})
    mix.*time = glm::mix(from.*time, to.*time, wet_share);
  for (BandValues Mix::*bands : {&Mix::wet_tone, &Mix::decay_ratios, &Mix::early_decay_ratios})
    blend_each((from.*bands).values, (mix.*bands).values, wet_share);
  blend_each(from.set_shares, mix.set_shares, wet_share);
  mix.reverb_direction = glm::mix(from.reverb_direction, to.reverb_direction, wet_share);

  const float late_share = blend_level(from.late_echo_db, to.late_echo_db, share, mix.late_echo_db);
  blend_each(from.late_echo_tone.values, mix.late_echo_tone.values, late_share);
  mix.late_echo_delay_s = glm::mix(from.late_echo_delay_s, to.late_echo_delay_s, late_share);
  mix.late_echo_direction =
      unit_or(glm::mix(from.late_echo_direction, to.late_echo_direction, late_share), to.late_echo_direction);
  return mix;
}

float clamped_send_db(float gain_db, float range_db) {
  constexpr float most_lift_db = 50;
  return std::min(std::clamp(gain_db, -0.8F * range_db, 0.2F * range_db), gain_db + most_lift_db);
}

Mix amplified(Mix mix, float gain_db, float send_range_db) {
  const auto amplify = [](float& level_db, float change_db) {
    if (level_db > silence_db) level_db = std::clamp(level_db + change_db, silence_db, max_gain_db);
  };
  for (float* level_db : {&mix.dry_db, &mix.through_db, &mix.echo_db, &mix.late_echo_db}) amplify(*level_db, gain_db);
  amplify(mix.wet_db, clamped_send_db(gain_db, send_range_db));
  return mix;
}

}  // namespace earshot
