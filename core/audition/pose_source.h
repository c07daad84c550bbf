#pragma once

#include "core/audition/audition.h"

namespace earshot {

/// Where a pose source puts one of the project's sound sources, instead of its own position or path.
struct SourcePlacement {
  Vec3 position{0};
  std::optional<std::string> category;  ///< If there is a category, it replaces the sound source's own.
  std::optional<float> gain_db;
  std::optional<Vec3> forward;  ///< The direction of the sound source's cone, if it has one.
};

/// Turns a cone toward a unit vector.
void point_along(Vec3 forward, Cone& cone);

/// Says where the listener and the sound sources are. An audition uses one pose source at a time. The window's thread
/// and the voice thread call a pose source at the same time, so its functions must be thread-safe.
class PoseSource {
 public:
  PoseSource() = default;
  PoseSource(const PoseSource&) = delete;
  PoseSource& operator=(const PoseSource&) = delete;
  virtual ~PoseSource() = default;

  [[nodiscard]] virtual Pose listener_at(double time_s) const = 0;
  /// Returns nothing for a sound source that stays where the project puts it.
  [[nodiscard]] virtual std::optional<SourcePlacement> placement_of(const ObjectId& /*source*/,
                                                                    double /*time_s*/) const {
    return std::nullopt;
  }
  /// Returns whether the poses change as time passes, so that they must be read again and again during playback.
  [[nodiscard]] virtual bool moves() const { return false; }
};

/// The project's timeline, on which a listener follows its path.
class TimelinePoses final : public PoseSource {
 public:
  explicit TimelinePoses(Listener listener) : listener_(std::move(listener)) {}

  [[nodiscard]] Pose listener_at(double time_s) const override { return listener_.pose_at(time_s); }
  [[nodiscard]] bool moves() const override { return listener_.path.has_value(); }

 private:
  Listener listener_;
};

/// A listener at one given pose, such as the current step of a walk, or the place where the user holds the listener.
class FixedListenerPoses final : public PoseSource {
 public:
  explicit FixedListenerPoses(const Pose& listener) : listener_(listener) {}

  [[nodiscard]] Pose listener_at(double /*time_s*/) const override { return listener_; }

 private:
  Pose listener_;
};

/// A visit holds the listener, and perhaps one sound source, at a place. The project does not change.
struct Visit {
  Pose listener;
  Vec3 source{0};      ///< Test sounds come from this position.
  ObjectId source_id;  ///< The sound source with this id, if there is one, is moved to `source`.
  std::string category;
};

class VisitPoses final : public PoseSource {
 public:
  explicit VisitPoses(Visit visit) : visit_(std::move(visit)) {}

  [[nodiscard]] Pose listener_at(double /*time_s*/) const override { return visit_.listener; }
  [[nodiscard]] std::optional<SourcePlacement> placement_of(const ObjectId& source, double time_s) const override;

 private:
  Visit visit_;
};

/// Returns a copy of a sound source with its placement applied, if the pose source has one for it.
Source placed_source(Source source, const PoseSource& poses, double time_s);

/// Returns where a sound source is heard. Without `geometry`, a source that follows the listener stays where it is
/// stored.
Vec3 source_position(const Source& source, const PoseSource& poses, double time_s, const Geometry* geometry);

/// Returns the hearing of a sound source at `position`, in the category that its placement gives it.
Hearing hearing_of(const Source& source, const PoseSource& poses, double time_s, Vec3 position, const Answer& answer,
                   const Pose& listener, const Listening& listening);

}  // namespace earshot
