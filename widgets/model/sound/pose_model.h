#pragma once

#include "core/audition/pose_source.h"
#include "widgets/model/level/baker.h"
#include "widgets/model/sound/transport.h"

namespace earshot {

/// Knows which listener is active and which sound source is in focus, and chooses the one PoseSource that places them.
class PoseModel : public QObject {
  Q_OBJECT
 public:
  PoseModel(Document& document, const Baker& baker, const Transport& transport, Messages& messages);

  /// Returns the pose source in use. Walking comes first, then a visit, a game, a held listener, and the timeline.
  /// Every other model takes its poses from here, so another kind of pose source is added in this function alone.
  [[nodiscard]] std::shared_ptr<const PoseSource> source() const;

  /// Returns the active listener, or null if the project has none.
  [[nodiscard]] const Listener* listener() const;
  void set_listener(const ObjectId& id);
  [[nodiscard]] Pose listener_pose() const { return source()->listener_at(transport_.time_s()); }
  /// Returns the current pose of any of the project's listeners.
  [[nodiscard]] Pose pose_of(const Listener& any) const {
    return &any == listener() ? listener_pose() : any.pose_at(transport_.time_s());
  }

  /// Moves the active listener in one undo step. A listener that has a path or is on a visit is only held at the pose.
  void move_listener(const QString& step_name, const Pose& pose);
  /// Replaces the listener's pose while the user walks, without editing the project.
  void set_walk_pose(std::optional<Pose> pose);

  /// Sets the poses of a live game or a capture, or null.
  void set_game_poses(std::shared_ptr<const PoseSource> poses);

  [[nodiscard]] const std::optional<Visit>& visit() const { return visit_; }
  void set_visit(std::optional<Visit> visit);
  /// Returns whether a visit has moved the object away from its place in the project.
  [[nodiscard]] bool is_held(const Selected& what) const;

  /// Returns the id of the sound source that was selected or visited last.
  [[nodiscard]] const ObjectId& focused_source_id() const { return source_id_; }
  /// Returns that source's index in the project, or 0 if the source is gone. Returns nothing if there are no sources.
  [[nodiscard]] std::optional<size_t> focused_source() const;
  /// Returns the selected door, or else the door nearest the listener. Returns null if there are no doors.
  [[nodiscard]] const Door* focused_door() const;

 Q_SIGNALS:
  /// The pose source or the focus has changed for a reason other than an edit of the project.
  void changed();
  void listener_chosen();

 private:
  void follow_selection();

  Document& document_;
  const Baker& baker_;
  const Transport& transport_;
  Messages& messages_;
  ObjectId listener_id_;
  ObjectId source_id_;
  std::optional<Pose> walk_pose_;
  std::optional<Pose> held_pose_;  ///< Takes a listener off its path until playback starts, pauses or jumps.
  std::optional<Visit> visit_;
  std::shared_ptr<const PoseSource> game_poses_;
};

}  // namespace earshot
