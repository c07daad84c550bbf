#include "audio/output/offline_render.h"

#include "audio/sounds/reverb_loading.h"
#include "audio/voices/soundscape_player.h"
#include "audio/voices/source_player.h"
#include "core/audition/source_query_cache.h"
#include "core/live/game_poses.h"
#include "core/live/stand_ins.h"
#include "core/soundscape/soundscape.h"

namespace earshot {
namespace {

void switch_states(const RenderJob& job, size_t frame, World& world) {
  for (const StateSwitch& change : job.switches) {
    if (static_cast<size_t>(change.time_s * sample_rate_hz) / block_frames != frame / block_frames) continue;
    world.set_state(change.state, !world.state(change.state).is_on, false);
  }
}

/// Follows the project's timeline or a capture from block to block.
class Performance {
 public:
  /// All arguments must outlive the performance.
  Performance(const Project& stored, const Listener& listener, const Listening& listening, const RenderJob& job)
      : project(stored), stored_(stored), job_(job), world_(listening.design, listening.state_levels) {
    if (job.capture) {
      poses = std::make_unique<GamePoses>(
          [&job](double time_s) { return job.capture->moment_at(job.capture_start_s + time_s); });
    } else {
      poses = std::make_unique<TimelinePoses>(listener);
    }
  }

  /// Sets the project's sources, and the doors and states of `listening`, for the block that starts at `frame`.
  void advance_to(size_t frame, Listening& listening) {
    const double time_s = static_cast<double>(frame) / sample_rate_hz;
    if (job_.capture) {
      const std::shared_ptr<const GameMoment> before =
          std::exchange(game_, job_.capture->moment_at(job_.capture_start_s + time_s));
      if (game_ != before) listening = game_->applied_to(listening);
      if (!before || !game_->has_same_cast(*before)) project.sources = sources_with_stand_ins(*game_, stored_);
      return;
    }
    switch_states(job_, frame, world_);
    world_.advance(block_s);
    world_.set_doors(listening.door_animator.settings_at(listening.design->doors(), time_s));
    if (world_.update(moment_)) listening.take(moment_);
  }

  Project project;
  std::unique_ptr<PoseSource> poses;

 private:
  const Project& stored_;
  const RenderJob& job_;
  World world_;
  World::Moment moment_;
  std::shared_ptr<const GameMoment> game_;
};

}  // namespace

void render_project(const Project& stored, const Listener& listener, const SoundBank& sounds, Query& query,
                    Listening listening, const RenderJob& job, Warnings& warnings,
                    const std::function<void(std::span<const float>)>& write) {
  Performance performance(stored, listener, listening, job);
  const Project& project = performance.project;
  const PoseSource& poses = *performance.poses;
  Mixer mixer(job.mixer.load());
  if (job.mixer.part == RenderPart::wet || job.mixer.part == RenderPart::both)
    mixer.set_reverb(load_reverb_bank(listening.design->reverb(), mixer.layout(), warnings));
  VoicePool voices(mixer, Pace::offline);
  SourcePlayer player(voices);
  SoundscapePlayer soundscape_player(voices);
  const auto soundscape = job.level ? std::make_unique<Soundscape>(job.level, project) : nullptr;
  SourceQueryCache source_queries;
  std::vector<float> block(mixer.channels() * block_frames);
  // The mixer's first block holds only its latency, so that block is dropped and the render runs that much longer.
  const size_t end_frame = static_cast<size_t>(std::llround(job.seconds * sample_rate_hz)) + Mixer::latency_frames;
  for (size_t frame = 0; frame < end_frame; frame += block_frames) {
    const double time_s = static_cast<double>(frame) / sample_rate_hz;
    performance.advance_to(frame, listening);
    const Pose pose = poses.listener_at(time_s);
    std::vector<Hearing> hearings = source_queries.hear(project, poses, time_s, query, listening);
    const std::optional<PanningCamera> camera = camera_of(listener, pose);
    mixer.set_head_axes(camera ? camera->axes : pose.axes());
    if (camera) {
      for (Hearing& hearing : hearings) pan_from_camera(*camera, pose, hearing);
    }
    player.update(project, hearings, pose.position, sounds, time_s);
    if (soundscape) {
      RequestListener ears(pose, camera, query, listening);
      const auto requests = soundscape->advance_to(time_s, pose.position, ears.outdoorness());
      if (requests) soundscape_player.update(project, *requests, ears, sounds);
    }
    mixer.set_echoes(listening.echo_taps(find_echo_walls(*query.bake().geometry, pose.position, pose.yaw_deg)));
    voices.settle(project.mixer, plan_buses(project, listening));
    if (!job.has_limiter) mixer.set_ceiling_db(infinity);
    mixer.render(block);
    if (frame > 0) write(std::span(block).first(mixer.channels() * std::min(block_frames, end_frame - frame)));
  }
  if (job.capture && !job.capture->damage().empty()) warnings.push_back(job.capture->damage());
  std::ranges::copy(voices.take_warnings(), std::back_inserter(warnings));
}

}  // namespace earshot
