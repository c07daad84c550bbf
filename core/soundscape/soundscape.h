#pragma once

#include "core/soundscape/ambience.h"
#include "core/soundscape/crowd_emitters.h"
#include "core/soundscape/crowd_people.h"
#include "core/soundscape/impact_sounds.h"
#include "core/soundscape/rigid_bodies.h"

namespace earshot {

/// A level's impacts, crowds and ambience as time passes. The same seed and the same calls give the same requests.
class Soundscape {
 public:
  Soundscape(std::shared_ptr<const Level> level, const Project& project);

  [[nodiscard]] const std::shared_ptr<const Level>& level() const { return level_; }
  [[nodiscard]] double time_s() const { return static_cast<double>(frame_) / soundscape_frames_per_s; }

  /// After an edit. Props start over only if they have changed, and crowds likewise.
  void follow(const Project& project);

  /// Nothing if no frame was due. After a jump in time, props and logged events start over.
  std::optional<SoundRequests> advance_to(double time_s, Vec3 listener, float outdoorness);
  /// While time stands still, the crowd's emitters follow the listener by this.
  void settle(Vec3 listener);

  /// These are for trying things out, and their times count from now.
  void add_prop(const Prop& prop);
  void add_event(ImpactReport report);

  [[nodiscard]] bool has_moving_parts() const { return bodies_ || !data_.crowds.empty(); }
  [[nodiscard]] std::vector<Piece> pieces() const;
  [[nodiscard]] const CrowdPeople& people() const { return people_; }
  [[nodiscard]] const CrowdEmitters& emitters() const { return emitters_; }

 private:
  void start_round();
  RigidBodies& bodies();
  void step_impacts(SoundRequests& requests);

  std::shared_ptr<const Level> level_;
  SoundscapeData data_;
  std::vector<std::string> surfaces_;
  int64_t frame_ = 0;
  int64_t round_frame_ = 0;  ///< Since the props and logged events last started.
  size_t next_event_ = 0;
  std::vector<ImpactReport> added_events_;
  std::unique_ptr<RigidBodies> bodies_;  ///< Made when it is first needed.
  ImpactSounds impacts_;
  CrowdPeople people_;
  CrowdEmitters emitters_;
  bool is_settled_ = false;
  Scattering scattering_;
};

}  // namespace earshot
