#include "audio/voices/voice.h"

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
std::pair<Vec3, float> place_of(const Clip& clip, size_t channel, const Hearing& hearing, Vec3 arrival) {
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
float summed_level_db(const Clip& clip, const Hearing& hearing, Vec3 arrival, Layout layout) {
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

float changed_db(float level_db, float change_db) {
  return level_db > silence_db && change_db > silence_db ? std::clamp(level_db + change_db, silence_db, max_gain_db)
                                                         : silence_db;
}

}  // namespace

Voice::Voice(VoiceRequest request, const CuePick& pick, const SoundBank& sounds, const Hearing& hearing)
    : request_(std::move(request)),
      clips_(pick.files.size()),
      random_gain_db_(pick.gain_db),
      random_pitch_semitones_(pick.pitch_semitones),
      hearing_(hearing),
      frame_(request_.elapsed_s * sample_rate_hz * speed()) {
  std::ranges::transform(pick.files, clips_.begin(), [&](const auto& file) { return clip_in(sounds, file); });
}

float Voice::speed() const {
  return Playhead::speed_for(hearing_.mix.pitch_semitones + random_pitch_semitones_);
}

float Voice::delay_s() const {
  if (!request_.cue.travel_delay) return 0;
  return std::max(hearing_.answer.acoustics.delay_s, hearing_.answer.straight_m / speed_of_sound_m_s);
}

void Voice::pass_time(int64_t frames) {
  frame_ += static_cast<double>(frames) * speed();
}

size_t Voice::lanes_needed() const {
  size_t count = 0;
  for (const ClipPointer& clip : clips_) count += clip ? clip->channels.size() : 0;
  return count;
}

bool Voice::has_ended(const Mixer& mixer) const {
  if (request_.loop) return false;
  if (is_real())
    return std::ranges::none_of(lanes_, [&](const Playing& lane) { return mixer.is_playing(lane.handle); });
  const double heard = Playhead::first_heard_frame(frame_, speed(), delay_s());
  return std::ranges::all_of(
      clips_, [&](const ClipPointer& clip) { return !clip || heard >= static_cast<double>(clip->frames); });
}

float Voice::layer_db(size_t layer) const {
  const Cue& cue = request_.cue;
  const float gain = layer_gain(cue, cue.layers[layer].role, hearing_.answer.straight_m, hearing_.mix.outdoorness);
  return changed_db(energy_to_db(gain * gain), cue.gain_db + cue.layers[layer].gain_db + random_gain_db_);
}

Contender Voice::contender(const BusPlan& buses) const {
  Contender voice{.cue_name = request_.cue_name,
                  .cue = &request_.cue,
                  .position = hearing_.position,
                  .has_sound = lanes_needed() > 0,
                  .is_playing = is_real(),
                  .has_begun = frame_ >= 0,
                  .loop = request_.loop};
  double layers_energy = 0;
  for (size_t layer = 0; layer < clips_.size(); ++layer) {
    if (!clips_[layer]) continue;
    layers_energy += db_to_energy(layer_db(layer));
    voice.streams += clips_[layer]->is_streamed() ? 1 : 0;
  }
  const float bus_gain = buses.gain_through(buses.number_of(request_.cue.bus));
  voice.bus_is_silent = bus_gain == 0;
  voice.level_db = energy_to_db(layers_energy * bus_gain * bus_gain *
                                (db_to_energy(hearing_.mix.direct_db()) + db_to_energy(hearing_.mix.wet_db) +
                                 db_to_energy(hearing_.mix.echo_db) + db_to_energy(hearing_.mix.late_echo_db)));
  return voice;
}

LaneTarget Voice::target_of(size_t layer, size_t channel, size_t bus, Layout layout) const {
  const Clip& clip = *clips_[layer];
  const float gain_db = layer_db(layer);
  const auto [direction, width] = place_of(clip, channel, hearing_, hearing_.head_direction);
  LaneTarget target{hearing_.mix, direction, delay_s(), bus};
  Mix& mix = target.mix;
  mix.dry_db = changed_db(mix.dry_db, gain_db - summed_level_db(clip, hearing_, hearing_.head_direction, layout));
  if (mix.through_db > silence_db) {
    mix.through_db =
        changed_db(mix.through_db, gain_db - summed_level_db(clip, hearing_, hearing_.true_direction, layout));
    target.through_direction = place_of(clip, channel, hearing_, hearing_.true_direction).first;
  }
  for (float* send_db : {&mix.wet_db, &mix.echo_db, &mix.late_echo_db})
    *send_db = changed_db(*send_db, gain_db - 2 * energy_to_db(static_cast<double>(clip.channels.size())));
  mix.spread = width;
  mix.pitch_semitones += random_pitch_semitones_;
  keep_energy_of_paths(target, layout);
  return target;
}

void Voice::play(Mixer& mixer, Streamer& streamer, const BusPlan& buses) {
  const size_t bus = buses.number_of(request_.cue.bus);
  for (Playing& lane : lanes_) {
    if (const LaneTarget target = target_of(lane.layer, lane.channel, bus, mixer.layout()); target != lane.target)
      mixer.update(lane.handle, lane.target = target);
  }
  if (is_real()) return;
  const auto first_read =
      static_cast<int64_t>(Playhead::first_heard_frame(frame_, speed(), delay_s())) - Playhead::reach_frames;
  for (size_t layer = 0; layer < clips_.size(); ++layer) {
    const ClipPointer& clip = clips_[layer];
    if (!clip) continue;
    const auto stream = clip->is_streamed() ? streamer.open(clip, request_.loop, first_read) : nullptr;
    for (size_t channel = 0; channel < clip->channels.size(); ++channel) {
      const LaneTarget target = target_of(layer, channel, bus, mixer.layout());
      lanes_.push_back(
          {mixer.start(clip, stream, {.channel = channel, .loop = request_.loop, .first_frame = frame_}, target), layer,
           channel, target});
    }
  }
}

void Voice::go_virtual(Mixer& mixer) {
  for (const Playing& lane : lanes_) mixer.stop(lane.handle);
  lanes_.clear();
}

}  // namespace earshot
