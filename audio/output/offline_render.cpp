#include "audio/output/offline_render.h"

#include "audio/sounds/reverb_loading.h"
#include "audio/voices/soundscape_player.h"
#include "audio/voices/source_player.h"
#include "core/audition/source_query_cache.h"
#include "core/soundscape/soundscape.h"

namespace earshot {
namespace {

void switch_states(const RenderJob& job, size_t frame, World& world) {
  for (const StateSwitch& change : job.switches) {
    if (static_cast<size_t>(change.time_s * sample_rate_hz) / block_frames != frame / block_frames) continue;
    world.set_state(change.state, !world.state(change.state).is_on, false);
  }
}

}  // namespace

void render_project(const Project& project, const Listener& listener, const SoundBank& sounds, Query& query,
                    Listening listening, const RenderJob& job, Warnings& warnings,
                    const std::function<void(std::span<const float>)>& write) {
  Mixer mixer(job.mixer.load());
  if (job.mixer.part == RenderPart::wet || job.mixer.part == RenderPart::both)
    mixer.set_reverb(load_reverb_bank(listening.design->reverb(), mixer.layout(), warnings));
  VoicePool voices(mixer, Pace::offline);
  SourcePlayer player(voices);
  SoundscapePlayer soundscape_player(voices);
  const auto soundscape = job.level ? std::make_unique<Soundscape>(job.level, project) : nullptr;
  SourceQueryCache source_queries;
  const TimelinePoses poses(listener);
  World world(listening.design, listening.state_levels);
  World::Moment moment;
  std::vector<float> block(mixer.channels() * block_frames);
  // The mixer's first block holds only its latency, so that block is dropped and the render runs that much longer.
  const size_t end_frame = static_cast<size_t>(std::llround(job.seconds * sample_rate_hz)) + Mixer::latency_frames;
  for (size_t frame = 0; frame < end_frame; frame += block_frames) {
    const double time_s = static_cast<double>(frame) / sample_rate_hz;
    switch_states(job, frame, world);
    world.advance(block_s);
    world.set_doors(listening.door_animator.settings_at(listening.design->doors(), time_s));
    if (world.update(moment)) listening.take(moment);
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
  std::ranges::copy(voices.take_warnings(), std::back_inserter(warnings));
}

}  // namespace earshot
