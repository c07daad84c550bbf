// What a game tells the editor about one moment. docs/live-link.md describes its bytes.
#pragma once

#include "core/base/bytes.h"
#include "core/runtime/design/design.h"
#include "core/runtime/scene/scene_inputs.h"

namespace earshot {

/// A frame holds at most this many of each, and names are cut to this length.
inline constexpr size_t max_frame_emitters = 4096;
inline constexpr size_t max_frame_levels = 64;
inline constexpr size_t max_frame_states = 1024;
inline constexpr size_t max_frame_name_bytes = 200;

struct FrameLevel {
  /// A door that the game has moved, before any game state moves it further.
  struct DoorSetting {
    std::string door;  ///< The door's id, or its name if it has none.
    float open = 1;

    bool operator==(const DoorSetting&) const = default;
  };
  /// A game state that is on, or still fading out.
  struct StateSetting {
    std::string name;
    float level = 0;
    bool is_on = false;
  };

  SceneHandle handle = 0;
  Placement place;
  uint64_t geometry_hash = 0;  ///< This identifies the level, whichever bake of it the game has.
  uint64_t bake_hash = 0;
  uint64_t design_hash = 0;  ///< From fingerprint_of().
  std::vector<DoorSetting> doors;
  std::vector<StateSetting> states;
};

struct FrameEmitter {
  EmitterInput input;
  /// The mid band's levels as the game has them, with the emitter's gain and before smoothing.
  float dry_db = silence_db;
  float wet_db = silence_db;
  float age_s = 0;
};

/// Positions are in the scene's space.
struct GameFrame {
  double time_s = 0;
  Placement listener;  ///< The scene's first listener.
  float update_ms = 0;
  uint64_t cache_bytes = 0;
  std::vector<FrameLevel> levels;  ///< The level that the listener hears most comes first.
  std::vector<FrameEmitter> emitters;

  void write(ByteWriter& writer) const;
  /// Throws if a count or a number is out of range.
  static GameFrame read(ByteReader& reader);
};

/// Returns a hash of everything in a design that changes the sound. It is the same in the editor and in a game.
uint64_t fingerprint_of(const Design& design);

}  // namespace earshot
