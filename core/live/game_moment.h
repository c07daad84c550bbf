#pragma once

#include "core/audition/audition.h"
#include "core/runtime/link/game_frame.h"

namespace earshot {

/// A game's emitter as a sound source of a level.
struct GameSource {
  Source source;  ///< The source has no sound. Its id is made from the emitter's handle.
  Vec3 forward{0, 0, -1};
  float dry_db = silence_db;  ///< The levels that the game itself had.
  float wet_db = silence_db;
  float age_s = 0;
};

/// One frame of a game, in the space of one of its levels.
struct GameMoment {
  FrameLevel level;
  Pose listener;
  std::vector<GameSource> sources;  ///< Sorted by id.
  float update_ms = 0;
  uint64_t cache_bytes = 0;

  /// Takes the level with this geometry, or else the level that the listener hears most.
  static GameMoment of(const GameFrame& frame, uint64_t geometry_hash);

  /// Returns null if there is no source with this id.
  [[nodiscard]] const GameSource* find(const ObjectId& id) const;
  /// Returns whether the two have the same sources, apart from their positions, directions and gains.
  [[nodiscard]] bool has_same_cast(const GameMoment& other) const;

  /// Returns how open the game has set each of a design's doors. A door that it has not moved has no value.
  [[nodiscard]] std::vector<std::optional<float>> door_settings(const std::vector<Door>& doors) const;
  /// Returns `listening` with the game's doors and states.
  [[nodiscard]] Listening applied_to(Listening listening) const;
  [[nodiscard]] std::vector<std::string> states_on() const;
};

}  // namespace earshot
