#pragma once

#include "core/runtime/world/world.h"

namespace earshot {

/// Stands in for the game that would move the doors. A door moves if it has a cycle time, or
/// if the user has swung it.
class DoorAnimator {
 public:
  /// Starts to shut an open door or to open a shut one. Swinging the door again takes it back.
  void swing(const Door& door);
  /// Ends the swing of each door that has been removed from `doors`, or whose `open` value has been edited.
  void follow_edits(const std::vector<Door>& doors);
  /// Puts the doors where a real game has them, in place of any swings and cycles. `settings` has one entry for each of
  /// `doors`, which is empty for a door that the game has not moved.
  void follow_game(std::span<const std::optional<float>> settings, const std::vector<Door>& doors);
  void stop_following_game() { game_settings_.reset(); }
  /// Moves the swings on by `step_s`. Returns whether any door is still swinging.
  bool advance(float step_s);

  /// Returns how open each door is `time_s` after playback started, for World::set_doors(). A door that does not move
  /// has no value.
  [[nodiscard]] std::vector<std::optional<float>> settings_at(const std::vector<Door>& doors, double time_s) const;

  bool operator==(const DoorAnimator&) const = default;

 private:
  struct Swing {
    float stored_open = 1;  ///< The door's `open` value when it was first swung.
    bool is_outward = false;
    float progress = 0;  ///< The progress is 0 at the stored position and 1 at the other end.

    bool operator==(const Swing&) const = default;
  };

  [[nodiscard]] bool moves(const Door& door) const { return door.cycle_s > 0 || swings_.contains(door.id); }

  std::map<ObjectId, Swing> swings_;
  std::optional<std::map<ObjectId, float>> game_settings_;
};

}  // namespace earshot
