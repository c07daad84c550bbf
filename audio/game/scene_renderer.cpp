#include "audio/game/scene_renderer.h"

#include <fmt/format.h>

#include <utility>

#include "audio/mixer/lane_targets.h"
#include "audio/reverb/bank_making.h"

namespace earshot {

SceneRenderer::SceneRenderer(std::shared_ptr<AcousticScene> scene, SceneHandle listener, const MixerFormat& format,
                             uint32_t rate_hz, bool has_limiter)
    : scene_(std::move(scene)), listener_(listener), mixer_(format), pacer_(mixer_, rate_hz) {
  // Resampling can raise a peak, which the lower ceiling leaves room for.
  if (has_limiter) mixer_.set_ceiling_db(rate_hz == sample_rate_hz ? -0.1F : -1);
  scene_->add_observer(*this);
}

SceneRenderer::~SceneRenderer() {
  scene_->remove_observer(*this);
}

bool SceneRenderer::needs_reverbs() const {
  const std::shared_ptr<const SceneReverbs> wanted = scene_->reverbs();
  const std::scoped_lock lock(mutex_);
  return wanted != loaded_reverbs_;
}

Warnings SceneRenderer::load_reverbs(const BusRecordings& recordings) {
  const std::scoped_lock loading_lock(loading_mutex_);
  bool has_new_recording = false;
  for (const auto& [key, recording] : recordings)
    has_new_recording |= std::exchange(recordings_[key], recording).start != recording.start;
  if (!has_new_recording && !needs_reverbs()) return {};

  std::shared_ptr<const SceneReverbs> reverbs = scene_->reverbs();
  const ReverbRouting& routing = reverbs->routing();
  Warnings warnings;
  std::vector<std::optional<BusRecording>> chosen;
  for (const ReverbBus& bus : routing.buses()) {
    const std::filesystem::path& file = routing.slot_of(bus).response;
    const auto found = file.empty() ? recordings_.end() : recordings_.find(recording_key(routing, bus));
    chosen.push_back(found != recordings_.end() ? std::optional(found->second) : std::nullopt);
    if (!file.empty() && !chosen.back()) {
      warnings.push_back(
          fmt::format("{}: the render data does not have this recording; a generated reverb is heard instead",
                      path_to_utf8(file.filename())));
    }
  }
  std::shared_ptr<ReverbBank> bank = make_reverb_bank(routing, mixer_.layout(), std::move(chosen));
  const std::scoped_lock lock(mutex_);
  mixer_.set_reverb(std::move(bank));
  loaded_reverbs_ = std::move(reverbs);
  return warnings;
}

uint64_t SceneRenderer::play(SceneHandle emitter, const EarshotSound& sound, std::shared_ptr<void> owner) {
  Playback playback{emitter,
                    std::make_shared<Clip>(Clip{.channels = Channels(sound.channels), .frames = INT64_MAX}),
                    std::make_shared<GameSound>(sound),
                    std::move(owner),
                    sound.sample_rate_hz / sample_rate_hz,
                    sound.travel_delay != 0};
  const std::scoped_lock lock(mutex_);
  if (lanes_in_use_ + sound.channels > Mixer::max_lanes) return 0;
  playbacks_.emplace(last_voice_ + 1, std::move(playback));
  lanes_in_use_ += sound.channels;
  return ++last_voice_;
}

void SceneRenderer::stop(uint64_t voice) {
  const std::scoped_lock lock(mutex_);
  if (const auto found = playbacks_.find(voice); found != playbacks_.end()) found->second.is_stopped = true;
}

bool SceneRenderer::is_playing(uint64_t voice) const {
  const std::scoped_lock lock(mutex_);
  return playbacks_.contains(voice);
}

void SceneRenderer::follow(Playback& playback, const SceneHearing& hearing) {
  const Answer& answer = hearing.answer;
  const HeardSound heard{hearing.mix, answer.acoustics.direction * hearing.head_axes,
                         hearing.straight * hearing.head_axes, hearing.head_axes};
  for (size_t channel = 0; channel < playback.clip->channels.size(); ++channel) {
    LaneTarget target = lane_target_for(*playback.clip, channel, heard, 0, mixer_.layout());
    if (playback.has_travel_delay) target.delay_s = answer.travel_time_s();
    if (channel == playback.lanes.size()) {
      const LaneSource source{.channel = channel, .rate_ratio = playback.rate_ratio};
      playback.lanes.emplace_back(mixer_.start(playback.clip, playback.sound, source, target), target);
    } else if (auto& [lane, sent] = playback.lanes[channel]; target != sent) {
      mixer_.update(lane, sent = target);
    }
  }
}

void SceneRenderer::after_update(const SceneFrame& frame, const SceneLevels& /*levels*/, const SceneResults& results) {
  const std::scoped_lock lock(mutex_);
  // While the game's audio is paused, commands would only pile up.
  constexpr size_t most_unrendered_updates = 8;
  const int64_t frames = mixer_.frames_rendered();
  unrendered_updates_ = std::exchange(frames_at_update_, frames) != frames ? 0 : unrendered_updates_ + 1;
  const bool is_paused = unrendered_updates_ > most_unrendered_updates;

  const std::optional<SceneResults::Listener> listener = results.listener(listener_);
  if (listener && !is_paused) {
    mixer_.set_head_axes(listener->input.head.axes);
    mixer_.set_echoes(listener->echoes);
  }
  for (auto& [voice, playback] : playbacks_) {
    const bool is_removed = frame.has_removed(playback.emitter) || (!listener && !playback.lanes.empty());
    playback.is_stopped = playback.is_stopped || is_removed || playback.sound->has_ended();
    if (playback.is_stopped) {
      if (std::exchange(playback.is_fading_out, true)) continue;
      for (const auto& [lane, sent] : playback.lanes) mixer_.stop(lane);
    } else if (!is_paused || playback.lanes.empty()) {
      // The mixer smooths by itself.
      if (const auto hearing = results.hearing(playback.emitter, listener_, result_smoothing_s))
        follow(playback, *hearing);
    }
  }
  mixer_.commit();
  std::erase_if(playbacks_, [&](const auto& entry) {
    const Playback& playback = entry.second;
    const auto sounds = [&](const auto& lane) { return mixer_.is_playing(lane.first); };
    const bool is_over = playback.is_fading_out && std::ranges::none_of(playback.lanes, sounds);
    if (is_over) lanes_in_use_ -= playback.clip->channels.size();
    return is_over;
  });
}

}  // namespace earshot
