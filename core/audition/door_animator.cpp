#include "core/audition/door_animator.h"

#include <numbers>

namespace earshot {

void DoorAnimator::swing(const Door& door) {
  Swing& door_swing = swings_.try_emplace(door.id, Swing{door.open}).first->second;
  door_swing.is_outward = !door_swing.is_outward;
}

void DoorAnimator::follow_edits(const std::vector<Door>& doors) {
  std::erase_if(swings_, [&](const auto& entry) {
    const auto door = std::ranges::find(doors, entry.first, &Door::id);
    return door == doors.end() || door->open != entry.second.stored_open;
  });
}

void DoorAnimator::follow_game(std::span<const std::optional<float>> settings, const std::vector<Door>& doors) {
  std::map<ObjectId, float>& by_id = game_settings_.emplace();
  for (size_t number = 0; number < doors.size(); ++number) {
    if (const std::optional<float> open = settings[number]) by_id[doors[number].id] = *open;
  }
}

bool DoorAnimator::advance(float step_s) {
  constexpr float swing_s = 1.5F;
  bool is_swinging = false;
  for (auto& [id, door_swing] : swings_) {
    const float step = (door_swing.is_outward ? step_s : -step_s) / swing_s;
    door_swing.progress = std::clamp(door_swing.progress + step, 0.0F, 1.0F);
    is_swinging |= door_swing.progress != (door_swing.is_outward ? 1.0F : 0.0F);
  }
  return is_swinging;
}

std::vector<std::optional<float>> DoorAnimator::settings_at(const std::vector<Door>& doors, double time_s) const {
  std::vector<std::optional<float>> settings(doors.size());
  for (size_t number = 0; number < doors.size(); ++number) {
    const Door& door = doors[number];
    if (game_settings_ && game_settings_->contains(door.id)) settings[number] = game_settings_->at(door.id);
    if (game_settings_ || !moves(door)) continue;
    const double cycled = door.cycle_s > 0 ? (1 - std::cos(2 * std::numbers::pi * time_s / door.cycle_s)) / 2 : 0;
    const auto found = swings_.find(door.id);
    const float progress = std::abs(static_cast<float>(cycled) - (found != swings_.end() ? found->second.progress : 0));
    // A door moves toward whichever end is further from its stored position.
    settings[number] = std::lerp(door.open, door.open < 0.5F ? 1.0F : 0.0F, progress);
  }
  return settings;
}

}  // namespace earshot
