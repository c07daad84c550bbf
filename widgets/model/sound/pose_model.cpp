#include "widgets/model/sound/pose_model.h"

namespace earshot {

PoseModel::PoseModel(Document& document, const Baker& baker, const Transport& transport, Messages& messages)
    : document_(document), baker_(baker), transport_(transport), messages_(messages) {
  connect(&document, &Document::replaced, this, [this] {
    walk_pose_.reset();
    visit_.reset();
  });
  connect(&document, &Document::selection_changed, this, &PoseModel::follow_selection);
  connect(&transport, &Transport::changed, this, [this] { held_pose_.reset(); });
}

std::shared_ptr<const PoseSource> PoseModel::source() const {
  if (std::optional<Visit> visit = visit_) {
    visit->listener = walk_pose_.value_or(visit->listener);
    return std::make_shared<VisitPoses>(*visit);
  }
  if (walk_pose_) return std::make_shared<FixedListenerPoses>(*walk_pose_);
  if (game_poses_) return game_poses_;
  if (const Listener* active = listener()) {
    if (active->path && held_pose_) return std::make_shared<FixedListenerPoses>(*held_pose_);
    return std::make_shared<TimelinePoses>(*active);
  }
  const Bake* bake = baker_.shown();
  return std::make_shared<FixedListenerPoses>(
      Pose{bake != nullptr && !bake->probes.empty() ? bake->layout->positions().front() : Vec3(0)});
}

const Listener* PoseModel::listener() const {
  const std::vector<Listener>& listeners = document_.shown().listeners;
  const Listener* chosen = find_object(listeners, listener_id_);
  return chosen != nullptr || listeners.empty() ? chosen : &listeners.front();
}

void PoseModel::set_listener(const ObjectId& id) {
  listener_id_ = id;
  held_pose_.reset();
  Q_EMIT changed();
  Q_EMIT listener_chosen();
}

void PoseModel::move_listener(const QString& step_name, const Pose& pose) {
  if (std::optional<Visit> moved = visit_) {
    moved->listener = pose;
    set_visit(moved);
    return;
  }
  if (game_poses_) {
    Q_EMIT messages_.said("The listener follows the game. Disconnect or close the capture to move it");
    return;
  }
  const Listener* active = listener();
  if (active != nullptr && active->path) {
    held_pose_ = pose;
    Q_EMIT changed();
    Q_EMIT messages_.said("The listener goes back to its path when playing starts or stops");
    return;
  }
  document_.edit(step_name, [&](Project& project) {
    Listener& moved =
        *find_object(project.listeners, active != nullptr ? active->id : add_listener(project, {"player"}));
    moved.position = round_to(pose.position, 1000);
    moved.yaw_deg = std::round(pose.yaw_deg * 10) / 10;
  });
}

void PoseModel::set_walk_pose(std::optional<Pose> pose) {
  walk_pose_ = pose;
  Q_EMIT changed();
}

void PoseModel::set_game_poses(std::shared_ptr<const PoseSource> poses) {
  if (poses == game_poses_) return;
  game_poses_ = std::move(poses);
  Q_EMIT changed();
}

void PoseModel::set_visit(std::optional<Visit> visit) {
  visit_ = std::move(visit);
  if (visit_) source_id_ = visit_->source_id;
  Q_EMIT changed();
}

bool PoseModel::is_held(const Selected& what) const {
  return visit_ && !what.point &&
         (what.id == visit_->source_id || (listener() != nullptr && what.id == listener()->id));
}

void PoseModel::follow_selection() {
  for (const Selected& selected : document_.selection()) {
    if (find_object(document_.shown().sources, selected.id) != nullptr) source_id_ = selected.id;
  }
  Q_EMIT changed();
}

std::optional<size_t> PoseModel::focused_source() const {
  const std::vector<Source>& sources = document_.shown().sources;
  if (sources.empty()) return std::nullopt;
  const Source* chosen = find_object(sources, source_id_);
  return chosen != nullptr ? chosen - sources.data() : 0;
}

const Door* PoseModel::focused_door() const {
  const std::vector<Door>& doors = document_.shown().doors;
  const Vec3 ear = listener_pose().position;
  const auto first = std::ranges::min_element(doors, {}, [&](const Door& door) {
    return std::pair(!document_.chosen().has_whole(door.id), glm::distance(door.doorway.center, ear));
  });
  return first != doors.end() ? &*first : nullptr;
}

}  // namespace earshot
