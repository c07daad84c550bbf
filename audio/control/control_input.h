// What the window's thread sends to the voice thread.
#pragma once

#include <set>
#include <variant>

#include "audio/control/playback_clock.h"
#include "audio/voices/voice.h"
#include "core/audition/pose_source.h"
#include "core/level/level.h"
#include "core/live/game_moment.h"

namespace earshot {

/// A snapshot of everything that decides what is played, apart from the bake and the states. The voice thread uses a
/// scene until the next one arrives.
struct VoiceScene {
  std::shared_ptr<const Project> project = std::make_shared<Project>();
  std::shared_ptr<const PoseSource> poses = std::make_shared<FixedListenerPoses>(Pose());
  std::shared_ptr<const SoundBank> sounds = std::make_shared<SoundBank>();
  /// The design travels with the project, so that a renamed category or state changes in both at the same moment.
  std::shared_ptr<const Design> design = std::make_shared<Design>();
  std::shared_ptr<const Level> level;  ///< There is no soundscape while the level is null.
  PlaybackClock clock;
  ListeningMode mode = ListeningMode::designed;
  ObjectId listener_id;  ///< If this listener has a third-person camera, directions are heard from that camera.
  std::optional<PanningCamera> camera;  ///< This camera takes precedence over the listener's own.
  ObjectId focused_source_id;           ///< This source is always queried first, and its path is reported.
  std::set<std::string> soloed_buses;
  bool is_echo_solo = false;
  /// The voice thread becomes the only controlling thread of this mixer. Nothing is played while the mixer is null.
  std::shared_ptr<Mixer> mixer;
  std::shared_ptr<ReverbBank> reverb;  ///< A reverb bank may be given to one mixer only.
};

/// Plays a cue once, from the position and with the category of `source`.
struct PlayOneShot {
  VoiceRequest request;
  Source source;
};

/// Shuts an open door, or opens a shut one.
struct SwingDoor {
  ObjectId door_id;
};

/// Puts the doors where a game has them, or without a moment gives them back to the editor.
struct FollowGameDoors {
  std::shared_ptr<const GameMoment> moment;
};

/// Adds a prop to the running soundscape, but not to the project.
struct AddProp {
  Prop prop;
};

/// Adds an impact to the running soundscape, but not to the project.
struct AddImpact {
  ImpactReport report;
};

/// Starts the sources' voices and the soundscape again from their beginning.
struct Rewind {};

/// Stops the one-shots and ends the door swings, because another project has been opened.
struct ForgetProject {};

/// An action that the voice thread carries out once. Commands are carried out in order, and none is dropped.
using VoiceCommand = std::variant<PlayOneShot, SwingDoor, FollowGameDoors, AddProp, AddImpact, Rewind, ForgetProject>;

}  // namespace earshot
