#include "audio/control/scene_player.h"

#include <utility>

namespace earshot {
namespace {

/// Returns nothing if directions are heard from the listener's own head.
std::optional<PanningCamera> panning_camera(const ScenePlayer::Step& step) {
  if (step.scene.camera) return step.scene.camera;
  const Listener* listener = find_object(step.scene.project->listeners, step.scene.listener_id);
  return listener != nullptr ? camera_of(*listener, step.heard.listener) : std::nullopt;
}

Hearing panned(const ScenePlayer::Step& step, Hearing hearing) {
  if (const auto camera = panning_camera(step)) pan_from_camera(*camera, step.heard.listener, hearing);
  return hearing;
}

Hearing hear_one_shot(const ScenePlayer::Step& step, const Source& source, Query& query) {
  const Pose& listener = step.heard.listener;
  const Vec3 position = position_heard(source, listener, step.time_s, *query.bake().geometry);
  return hearing_of(source, position, query.answer_with_doors(position, listener.position), listener,
                    step.heard.listening);
}

}  // namespace

void ScenePlayer::play_sources(const Step& step) {
  if (!source_player_) source_player_.emplace(voices_);
  std::vector<Hearing> hearings = step.heard.hearings;
  if (const auto camera = panning_camera(step)) {
    for (Hearing& hearing : hearings) pan_from_camera(*camera, step.heard.listener, hearing);
  }
  source_player_->update(*step.heard.project, hearings, step.heard.listener.position, *step.scene.sounds, step.time_s);
}

void ScenePlayer::play_soundscape(const Step& step, Soundscape& soundscape, Query& query) {
  if (!soundscape_player_) soundscape_player_.emplace(voices_);
  RequestListener ears(step.heard.listener, panning_camera(step), query, step.heard.listening);
  const auto requests = soundscape.advance_to(step.time_s, step.heard.listener.position, ears.outdoorness());
  if (requests) soundscape_player_->update(*step.scene.project, *requests, ears, *step.scene.sounds);
}

void ScenePlayer::start_one_shot(const Step& step, const PlayOneShot& one_shot, Query& query) {
  const Hearing hearing = hear_one_shot(step, one_shot.source, query);
  one_shots_.push_back({{.position = hearing.position, .category = one_shot.source.category},
                        voices_.start(one_shot.request, *step.scene.sounds, panned(step, hearing)),
                        hearing,
                        step.heard.listener.position});
}

void ScenePlayer::hear_one_shots(const Step& step, Query& query) {
  for (OneShot& one_shot : one_shots_) one_shot.hearing = hear_one_shot(step, one_shot.source, query);
}

void ScenePlayer::stop_one_shots() {
  for (const OneShot& one_shot : std::exchange(one_shots_, {})) voices_.stop(one_shot.voice);
}

void ScenePlayer::settle(const Step& step, const BusPlan& buses) {
  std::erase_if(one_shots_, [&](const OneShot& one_shot) { return !voices_.is_alive(one_shot.voice); });
  const Vec3 listener = step.heard.listener.position;
  for (OneShot& one_shot : one_shots_) {
    const bool has_teleported = is_teleport(std::exchange(one_shot.listener, listener), listener);
    voices_.update(one_shot.voice, panned(step, one_shot.hearing), has_teleported);
  }
  if (step.scene.reverb && step.scene.reverb != reverb_) {
    reverb_ = step.scene.reverb;
    mixer_->set_reverb(reverb_);
  }
  const std::optional<PanningCamera> camera = panning_camera(step);
  mixer_->set_head_axes(camera ? camera->axes : step.heard.listener.axes());
  mixer_->set_echoes(step.heard.listening.echo_taps(step.heard.echo_walls));
  mixer_->set_echo_solo(step.scene.is_echo_solo);
  voices_.settle(step.scene.project->mixer, buses);
}

}  // namespace earshot
