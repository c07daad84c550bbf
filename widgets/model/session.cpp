#include "widgets/model/session.h"

#include <utility>

namespace earshot {

Session::Session() {
  connect(&level, &LevelModel::changed, this, &Session::follow_place);
  connect(&baker, &Baker::bake_changed, this, &Session::follow_place);
  connect(this, &Session::camera_changed, this, &Session::follow_camera);
  connect(this, &Session::view_changed, this, &Session::follow_camera);
  connect(&document, &Document::replaced, this, [this] {
    set_tool(Tool::select);
    clear_highlight();
  });
}

std::shared_ptr<const Place> Session::place() const {
  if (baker.other()) return baker.other()->place;
  return level.loaded() ? level.loaded()->place : nullptr;
}

void Session::follow_place() {
  if (std::exchange(last_place_, place()) != place()) Q_EMIT place_changed();
}

void Session::follow_camera() {
  const CameraEars ears{camera_.position, {camera_.right(), camera_.up(), -camera_.forward()}};
  transport.set_camera(view_.pans_from_camera ? std::optional(ears) : std::nullopt);
}

void Session::change_view(const std::function<void(ViewOptions&)>& change) {
  change(view_);
  Q_EMIT view_changed();
}

void Session::set_tool(Tool tool) {
  change_view([&](ViewOptions& view) { view.tool = tool; });
}

void Session::clear_highlight() {
  change_view([](ViewOptions& view) { view.highlighted_materials.clear(); });
}

void Session::set_camera(const Camera& camera) {
  if (std::exchange(camera_, camera) != camera) Q_EMIT camera_changed();
}

Cutaway Session::cutaway() const {
  if (!view_.cutaway || view_.tool == Tool::walk) return {};
  const int axis = axis_of(heatmap.settings().slice);
  const float position_m = heatmap.slice_position_m();
  if (axis == 1) return {world_up, position_m + 0.75F};
  const float side = camera_.position[axis] > position_m ? 1 : -1;
  return {side * glm::mat3(1)[axis], side * position_m + 0.2F};
}

void Session::move_listener(const QString& step_name, const Pose& pose) {
  const Listener* active = transport.listener();
  if (active != nullptr && active->path) {
    transport.hold_listener(pose);
    Q_EMIT messages.said("The listener goes back to its path when playing starts or stops");
    return;
  }
  document.edit(step_name, [&](Project& project) {
    Listener& moved =
        *find_object(project.listeners, active != nullptr ? active->id : add_listener(project, {"player"}));
    moved.position = round_to(pose.position, 1000);
    moved.yaw_deg = std::round(pose.yaw_deg * 10) / 10;
  });
}

}  // namespace earshot
