#include "audio/control/voice_controller.h"

#include <utility>

#include "core/project/edits/edits.h"

namespace earshot {

void VoiceController::set_scene(VoiceScene scene) {
  if (scene.mixer != scene_.mixer) {
    player_.reset();
    if (scene.mixer) player_.emplace(scene.mixer);
  }
  if (scene.design != scene_.design) world_.set_design(scene.design);
  if (scene.project != scene_.project || scene.level != scene_.level) {
    soundscape_.follow(scene.level, *scene.project);
    listening_.door_animator.follow_edits(scene.project->doors);
    has_paths_ = false;
    for_each_placed(*scene.project, [&](const auto& object) { has_paths_ |= object.path.has_value(); });
  }
  scene_ = std::move(scene);
  listening_.mode = scene_.mode;
  is_outdated_ = true;
}

void VoiceController::carry_out(const VoiceCommand& command) {
  std::visit([this](const auto& alternative) { apply(alternative); }, command);
  is_outdated_ = true;
}

void VoiceController::apply(const PlayOneShot& command) {
  waiting_one_shots_.push_back(command);
}

void VoiceController::apply(const SwingDoor& command) {
  if (const Door* door = find_object(scene_.project->doors, command.door_id)) listening_.door_animator.swing(*door);
}

void VoiceController::apply(const FollowGameDoors& command) {
  const std::vector<Door>& doors = scene_.design->doors();
  if (command.moment) {
    listening_.door_animator.follow_game(command.moment->door_settings(doors), doors);
  } else {
    listening_.door_animator.stop_following_game();
  }
}

void VoiceController::apply(const AddProp& command) {
  waiting_props_.push_back(command.prop);
}

void VoiceController::apply(const AddImpact& command) {
  waiting_impacts_.push_back(command.report);
}

void VoiceController::apply(const Rewind& /*command*/) {
  soundscape_.restart(scene_.level, *scene_.project);
  waiting_props_.clear();
  waiting_impacts_.clear();
  if (!player_) return;
  player_->stop_sources();
  player_->stop_soundscape();
}

void VoiceController::apply(const ForgetProject& /*command*/) {
  listening_.door_animator = {};
  waiting_one_shots_.clear();
  if (player_) player_->stop_one_shots();
}

void VoiceController::advance_world(SteadyTime now, double time_s) {
  // A fade that has just been started must not count the time for which the controller was at rest.
  const float step_s = std::chrono::duration<float>(now - fading_since_.value_or(now)).count();
  DoorAnimator& doors = listening_.door_animator;
  const bool is_fading = world_.advance(step_s);
  const bool is_swinging = doors.advance(step_s);
  fading_since_ = is_fading || is_swinging ? std::optional(now) : std::nullopt;
  world_.set_doors(doors.settings_at(scene_.design->doors(), time_s));
  if (!world_.update(moment_)) return;
  listening_.take(moment_);
  listener_.set_bake(moment_.bake);
  is_outdated_ = true;
}

bool VoiceController::needs_hearing() const {
  if (is_outdated_ || listener_.is_behind()) return true;
  return scene_.clock.is_playing() && (has_paths_ || scene_.poses->moves() || soundscape_.has_moving_parts());
}

void VoiceController::play(ScenePlayer& player, const ScenePlayer::Step& current, bool is_newly_heard) {
  Query* query = listener_.query();
  Soundscape* soundscape = soundscape_.get();
  if (scene_.clock.is_playing()) {
    player.play_sources(current);
  } else {
    player.stop_sources();
  }
  if (scene_.clock.is_playing() && soundscape != nullptr && query != nullptr) {
    player.play_soundscape(current, *soundscape, *query);
  } else {
    player.stop_soundscape();
  }
  if (query != nullptr) {
    if (is_newly_heard) player.hear_one_shots(current, *query);
    for (const PlayOneShot& one_shot : std::exchange(waiting_one_shots_, {})) {
      player.start_one_shot(current, one_shot, *query);
    }
  }
  player.settle(current, buses_);
}

void VoiceController::hear_and_play(double time_s) {
  if (!needs_hearing()) {
    if (player_) play(*player_, {scene_, *report_.heard, time_s}, false);
    return;
  }
  if (is_outdated_) buses_ = plan_buses(*scene_.project, listening_, scene_.soloed_buses);
  HeardScene heard = listener_.hear(scene_, listening_, time_s);
  if (Soundscape* soundscape = soundscape_.get(); soundscape != nullptr && !scene_.clock.is_playing()) {
    soundscape->settle(heard.listener.position);
  }
  if (player_) play(*player_, {scene_, heard, time_s}, true);
  heard.soundscape = soundscape_.snapshot();
  report_.heard = std::make_shared<HeardScene>(std::move(heard));
  is_outdated_ = false;
}

void VoiceController::add_waiting_impacts() {
  // This follows the soundscape's advance, because an advance after a jump in time removes all added props.
  const std::vector<Prop> props = std::exchange(waiting_props_, {});
  const std::vector<ImpactReport> impacts = std::exchange(waiting_impacts_, {});
  Soundscape* soundscape = soundscape_.get();
  if (soundscape == nullptr) return;
  for (const Prop& prop : props) soundscape->add_prop(prop);
  for (const ImpactReport& impact : impacts) soundscape->add_event(impact);
}

void VoiceController::list_voices(SteadyTime now, bool is_urgent) {
  // Listing thousands of voices is slow, and nobody reads the list more often than this.
  constexpr std::chrono::milliseconds listing_interval(100);
  if (!is_urgent && now - voices_listed_at_ < listing_interval) return;
  voices_listed_at_ = now;
  report_.voices =
      std::make_shared<std::vector<VoiceReport>>(player_ ? player_->reports() : std::vector<VoiceReport>());
}

ControlReport VoiceController::step(SteadyTime now) {
  const double time_s = scene_.clock.time_s(now);
  advance_world(now, time_s);
  report_.warnings.clear();
  try {
    hear_and_play(time_s);
  } catch (const Error& damaged_bake) {
    report_.warnings.emplace_back(damaged_bake.what());
    listener_.discard_bake();
    is_outdated_ = true;
    hear_and_play(time_s);
  }
  // A one-shot that could not start, for lack of a mixer or a bake, must not start later.
  waiting_one_shots_.clear();
  add_waiting_impacts();
  if (player_) std::ranges::copy(player_->take_warnings(), std::back_inserter(report_.warnings));

  report_.is_sounding = scene_.clock.is_playing() || (player_ && player_->has_one_shots());
  list_voices(now, !report_.is_sounding);
  // Culled voices stay in the list for a while, and only further steps remove them.
  const bool has_voices = !report_.voices->empty() || (player_ && player_->has_lanes());
  report_.is_at_rest = !report_.is_sounding && !has_voices && !fading_since_ && !listener_.is_behind();
  return report_;
}

}  // namespace earshot
