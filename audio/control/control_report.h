// What the voice thread sends back to the window's thread.
#pragma once

#include "audio/voices/voice_pool.h"
#include "core/soundscape/crowd_emitters.h"
#include "core/soundscape/rigid_bodies.h"

namespace earshot {

/// The parts of a running soundscape that can be drawn.
struct SoundscapeSnapshot {
  struct CrowdCell {
    Vec3 center{0};
    double people = 0;
  };

  std::vector<Piece> pieces;
  ByEnum<CrowdSide, CrowdEmitter, crowd_side_names.names.size()> emitters;
  std::vector<CrowdCell> crowd_cells;  ///< The list holds only the cells that have people in them.
  float crowd_cell_m = 0;
  size_t people = 0;
};

/// What the listener heard at one moment.
struct HeardScene {
  std::shared_ptr<const Project> project = std::make_shared<Project>();
  Listening listening;
  Pose listener;
  std::vector<Hearing> hearings;  ///< There is one hearing for each source of `project`.
  ObjectId focused_source_id;
  Bends focused_path;  ///< The path leads from the listener to the focused source, with every door open.
  std::optional<Route> focused_other_route;  ///< The way that the focused source takes around a shut door.
  EchoWalls echo_walls;
  std::optional<SoundscapeSnapshot> soundscape;  ///< There is no soundscape until a level has been loaded.
};

/// The result of one control step. A pointer stays the same from one report to the next unless its value was renewed.
struct ControlReport {
  std::shared_ptr<const HeardScene> heard = std::make_shared<HeardScene>();
  std::shared_ptr<const std::vector<VoiceReport>> voices = std::make_shared<std::vector<VoiceReport>>();
  bool is_sounding = false;  ///< This is true during playback, and while a one-shot plays.
  bool is_at_rest = true;    ///< This is true if nothing will change until another scene or command arrives.
  uint64_t input_count = 0;  ///< The report reflects this many scenes and commands.
  Warnings warnings;
};

}  // namespace earshot
