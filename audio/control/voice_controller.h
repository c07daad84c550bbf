#pragma once

#include "audio/control/scene_listener.h"
#include "audio/control/scene_player.h"
#include "audio/control/soundscape_runner.h"

namespace earshot {

/// Does for an audition what a game's update loop does. Each step advances the World, moves the doors, queries the
/// bake and updates the voices. A controller belongs to one thread.
class VoiceController {
 public:
  /// Other threads may set the world's bake and switch its states. Only the controller sets the design and the doors.
  explicit VoiceController(World& world) : world_(world) {}

  void set_scene(VoiceScene scene);
  void carry_out(const VoiceCommand& command);

  /// Call this after each new scene or command, and regularly until a report says that the controller is at rest.
  ControlReport step(SteadyTime now);

 private:
  void apply(const PlayOneShot& command);
  void apply(const SwingDoor& command);
  void apply(const FollowGameDoors& command);
  void apply(const AddProp& command);
  void apply(const AddImpact& command);
  void apply(const Rewind& command);
  void apply(const ForgetProject& command);

  void advance_world(SteadyTime now, double time_s);
  [[nodiscard]] bool needs_hearing() const;
  void hear_and_play(double time_s);
  void play(ScenePlayer& player, const ScenePlayer::Step& current, bool is_newly_heard);
  void add_waiting_impacts();
  void list_voices(SteadyTime now, bool is_urgent);

  World& world_;
  World::Moment moment_;
  VoiceScene scene_;
  Listening listening_;
  BusPlan buses_;
  SceneListener listener_;
  SoundscapeRunner soundscape_;
  std::optional<ScenePlayer> player_;
  std::vector<PlayOneShot> waiting_one_shots_;
  std::vector<Prop> waiting_props_;
  std::vector<ImpactReport> waiting_impacts_;
  ControlReport report_;

  bool is_outdated_ = true;                 ///< The input or the world has changed since the sources were last heard.
  bool has_paths_ = false;                  ///< A source or a listener of the project has a path.
  std::optional<SteadyTime> fading_since_;  ///< The time of the last step, if a fade or a swing was under way then.
  SteadyTime voices_listed_at_;
};

}  // namespace earshot
