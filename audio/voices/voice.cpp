#include "audio/voices/voice.h"

#include "audio/mixer/lane_targets.h"

namespace earshot {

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
  return request_.cue.travel_delay ? hearing_.answer.travel_time_s() : 0;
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
  const HeardSound heard{hearing_.mix, hearing_.head_direction, hearing_.true_direction, hearing_.head_axes};
  LaneTarget target = lane_target_for(*clips_[layer], channel, heard, layer_db(layer), layout);
  target.delay_s = delay_s();
  target.bus = bus;
  target.mix.pitch_semitones += random_pitch_semitones_;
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
