#include "widgets/model/game/game_follower.h"

#include "core/live/stand_ins.h"

namespace earshot {

GameFollower::GameFollower(const Models& models) : models_(models) {
  cast_timer_.setSingleShot(true);
  cast_timer_.setInterval(std::chrono::milliseconds(150));
  connect(&cast_timer_, &QTimer::timeout, this, [this] {
    if (moment_ && !moment_->has_same_cast(*shown_cast_)) show_sources();
  });
}

void GameFollower::show_sources() {
  shown_cast_ = moment_;
  cast_timer_.start();
  models_.document.show_game_sources(sources_with_stand_ins(*moment_, models_.document.project()));
}

void GameFollower::switch_states_to(const std::vector<std::string>& states_on, bool at_once) const {
  for (const auto& [name, settings] : models_.design.current().states()) {
    const bool is_on = std::ranges::count(states_on, name) > 0;
    if (is_on != models_.design.state(name).is_on) models_.design.switch_state(name, is_on, at_once);
  }
}

void GameFollower::follow(std::shared_ptr<const GameMoment> moment, std::shared_ptr<const PoseSource> poses,
                          bool is_jump) {
  const std::shared_ptr<const GameMoment> before = std::exchange(moment_, std::move(moment));
  if (!before) own_states_ = models_.design.states_on();
  models_.poses.set_game_poses(std::move(poses));
  if (!before || (!moment_->has_same_cast(*shown_cast_) && (is_jump || !cast_timer_.isActive()))) show_sources();
  if (!before || before->level.doors != moment_->level.doors) models_.voices.send(FollowGameDoors{moment_});
  // A visit has game states of its own.
  if (!models_.poses.visit()) switch_states_to(moment_->states_on(), is_jump || !before);
  Q_EMIT changed();
}

void GameFollower::release() {
  if (!std::exchange(moment_, nullptr)) return;
  models_.document.show_game_sources(std::nullopt);
  models_.poses.set_game_poses(nullptr);
  models_.voices.send(FollowGameDoors());
  switch_states_to(own_states_, true);
  Q_EMIT changed();
}

}  // namespace earshot
