#include "audio/mixer/lane_targets.h"

#include <numeric>

namespace earshot {
namespace {

/// Returns the azimuth of a file's channel at full spread, in degrees to the right of the sound's direction.
float channel_azimuth_deg(const Clip& clip, size_t channel) {
  if (!clip.azimuths_deg.empty()) return clip.azimuths_deg.at(channel);
  const size_t channels = clip.channels.size();
  if (channels == 4) return std::array{-45.0F, 45.0F, -135.0F, 135.0F}.at(channel);
  if (channels == 6) return std::array{-30.0F, 30.0F, 0.0F, 0.0F, -110.0F, 110.0F}.at(channel);
  if (channels == 8) return std::array{-30.0F, 30.0F, 0.0F, 0.0F, -145.0F, 145.0F, -90.0F, 90.0F}.at(channel);
  return 360 * ((static_cast<float>(channel) + 0.5F) / static_cast<float>(channels) - 0.5F);
}

/// A source near the head is as wide as it is near.
float spread_of(const Mix& mix) {
  return std::max(mix.spread, mix.nearness);
}

/// Returns the direction and the width with which one channel of a file is panned, for a sound that arrives from
/// `arrival`. Near the head the arrival counts less and less, and the channels take the places of their speakers.
std::pair<Vec3, float> place_of(const Clip& clip, size_t channel, const HeardSound& hearing, Vec3 arrival) {
  if (clip.is_bed) return {bed_directions.at(channel) * hearing.head_axes, 0};
  const Mix& mix = hearing.mix;
  const size_t channels = clip.channels.size();
  const float spread = spread_of(mix);
  const Vec3 middle = glm::mix(arrival, channels > 1 ? facing(0) : Vec3(0), mix.nearness);
  return {yaw_rotation(-spread * channel_azimuth_deg(clip, channel)) * middle,
          spread * (1 - mix.focus) / static_cast<float>(channels)};
}

/// The sound by air and the sound through walls are the same signal, so they add in amplitude where they share a
/// speaker. Lowers both, so that they add in energy as two separate arrivals would.
void keep_energy_of_paths(LaneTarget& target, Layout layout) {
  Mix& mix = target.mix;
  if (std::min(mix.dry_db, mix.through_db) <= silence_db) return;
  const SpeakerShares by_air = pan(layout, target.head_direction, mix.spread);
  const SpeakerShares through = pan(layout, target.through_direction, mix.spread);
  float overlap = 0;
  for (size_t speaker = 0; speaker < max_channels; ++speaker) overlap += std::sqrt(by_air[speaker] * through[speaker]);
  BandValues dry_db = levels_of(mix.dry_db, mix.dry_tone);
  BandValues through_db = levels_of(mix.through_db, mix.through_tone);
  for (const Band band : band_names.all()) {
    const float ratio = db_to_gain(-std::abs(dry_db[band] - through_db[band]));
    const float excess_db = energy_to_db(1 + 2 * overlap * ratio / (1 + ratio * ratio));
    dry_db[band] -= excess_db;
    through_db[band] -= excess_db;
  }
  mix.dry_db = dry_db[Band::mid];
  mix.dry_tone = tone_of(dry_db);
  mix.through_db = through_db[Band::mid];
  mix.through_tone = tone_of(through_db);
}

/// Returns the level of the sum of a file's channels relative to one channel, assuming that they carry the same signal.
/// Channels that play from the same direction add in amplitude, and channels from different directions add in energy.
float summed_level_db(const Clip& clip, const HeardSound& hearing, Vec3 arrival, Layout layout) {
  // This makes a recorded sound as loud as its omnidirectional channel, on average over all directions.
  constexpr ByEnum<Layout, float, 4> bed_levels_db{{15.4F, 15.0F, 14.3F, 13.1F}};
  if (clip.is_bed) return bed_levels_db[layout];
  const Mix& mix = hearing.mix;
  const size_t channels = clip.channels.size();
  if (channels == 1 || spread_of(mix) == 0 || layout == Layout::binaural) {
    return energy_to_db(static_cast<double>(channels)) * (1 + std::pow(1 - spread_of(mix), 2.0F));
  }
  SpeakerShares gains{};
  for (size_t channel = 0; channel < channels; ++channel) {
    const auto [direction, width] = place_of(clip, channel, hearing, arrival);
    const SpeakerShares shares = pan(layout, direction, width);
    for (size_t speaker = 0; speaker < max_channels; ++speaker) gains[speaker] += std::sqrt(shares[speaker]);
  }
  return energy_to_db(std::inner_product(gains.begin(), gains.end(), gains.begin(), 0.0));
}

}  // namespace

float changed_db(float level_db, float change_db) {
  return level_db > silence_db && change_db > silence_db ? std::clamp(level_db + change_db, silence_db, max_gain_db)
                                                         : silence_db;
}

LaneTarget lane_target_for(const Clip& clip, size_t channel, const HeardSound& hearing, float gain_db, Layout layout) {
  const auto [direction, width] = place_of(clip, channel, hearing, hearing.head_direction);
  LaneTarget target{hearing.mix, direction};
  Mix& mix = target.mix;
  mix.dry_db = changed_db(mix.dry_db, gain_db - summed_level_db(clip, hearing, hearing.head_direction, layout));
  if (mix.through_db > silence_db) {
    mix.through_db =
        changed_db(mix.through_db, gain_db - summed_level_db(clip, hearing, hearing.true_direction, layout));
    target.through_direction = place_of(clip, channel, hearing, hearing.true_direction).first;
  }
  for (float* send_db : {&mix.wet_db, &mix.echo_db, &mix.late_echo_db})
    *send_db = changed_db(*send_db, gain_db - 2 * energy_to_db(static_cast<double>(clip.channels.size())));
  mix.spread = width;
  keep_energy_of_paths(target, layout);
  return target;
}

}  // namespace earshot
