#include "widgets/model/view/view_model.h"

#include <utility>

namespace earshot {

ViewModel::ViewModel(const Models& models) : models_(models) {
  connect(&models.level, &LevelModel::changed, this, &ViewModel::follow_place);
  connect(&models.baker, &Baker::bake_changed, this, &ViewModel::follow_place);
  connect(&models.document, &Document::replaced, this, [this] {
    options_.section.reset();
    set_tool(Tool::select);
    clear_highlight();
    show_floor(std::nullopt);
  });
}

std::shared_ptr<const Place> ViewModel::place() const {
  return shown_place(models_.level, models_.baker);
}

void ViewModel::follow_place() {
  if (std::exchange(last_place_, place()) != place()) Q_EMIT place_changed();
}

void ViewModel::change_options(const std::function<void(ViewOptions&)>& change) {
  change(options_);
  Q_EMIT options_changed();
}

void ViewModel::set_tool(Tool tool) {
  change_options([&](ViewOptions& view) { view.tool = tool; });
}

void ViewModel::clear_highlight() {
  change_options([](ViewOptions& view) {
    view.highlighted_materials.clear();
    view.highlighted_parts.clear();
  });
}

void ViewModel::set_camera(const Camera& camera) {
  const Camera before = std::exchange(camera_, camera);
  if (const std::optional<int> axis = camera.side_axis(); axis != before.side_axis()) {
    models_.heatmap.change([&](HeatmapSettings& settings) {
      settings.slice = axis == 0 ? SliceKind::vertical_x : SliceKind::vertical_z;
      settings.position_m.reset();
      if (axis) return;
      settings.slice = SliceKind::horizontal;
      if (options_.floor_y) settings.position_m = *options_.floor_y + head_height_m;
    });
  }
  if (before != camera) Q_EMIT camera_changed();
}

void ViewModel::frame(const Box& box) {
  Camera camera = camera_;
  camera.frame(box);
  set_camera(camera);
}

void ViewModel::look_down_at(const Box& box) {
  set_tool(Tool::select);
  Camera camera = camera_;
  camera.side_view = false;
  camera.pitch_deg = std::min(camera.pitch_deg, -50.0F);
  camera.frame(box);
  set_camera(camera);
}

void ViewModel::look_from(Vec3 direction) {
  Camera camera = camera_;
  camera.look_from(direction);
  set_camera(camera);
}

Cutaway ViewModel::cutaway() const {
  Cutaway cutaway;
  if (options_.tool == Tool::walk) return cutaway;
  const int axis = axis_of(models_.heatmap.settings().slice);
  if (options_.cutaway && axis == 1) {
    // The height moves in steps, so that the cut lines are not found again for every small move of the listener.
    const float cut_y = std::round(20 * floor_y()) / 20 + options_.cut_above_floor_m + 0.003F;
    cutaway.planes.push_back({world_up, options_.visited_cut_y.value_or(cut_y)});
  } else if (options_.cutaway) {
    const float position_m = models_.heatmap.slice_position_m();
    const float side = camera_.eye_for(camera_.pivot())[axis] > position_m ? 1 : -1;
    cutaway.planes.push_back({side * glm::mat3(1)[axis], side * position_m + 0.2F});
  }
  if (options_.section) cutaway.keep_inside(*options_.section);
  return cutaway;
}

float ViewModel::floor_y() const {
  return options_.floor_y.value_or(models_.poses.listener_pose().position.y - head_height_m);
}

void ViewModel::show_floor(std::optional<float> floor_y) {
  change_options([&](ViewOptions& view) {
    view.floor_y = floor_y;
    view.visited_cut_y.reset();
  });
  models_.heatmap.change([&](HeatmapSettings& settings) {
    if (axis_of(settings.slice) == 1)
      settings.position_m = floor_y ? std::optional(*floor_y + head_height_m) : std::nullopt;
  });
  Q_EMIT floor_changed();
}

std::optional<uint32_t> ViewModel::storey() const {
  const std::shared_ptr<const RoomMap>& map = models_.rooms.map();
  return map ? std::optional(map->storey_at(floor_y())) : std::nullopt;
}

void ViewModel::step_storey(int steps) {
  const std::optional<uint32_t> shown = storey();
  if (!shown) return;
  const std::vector<float>& storeys_y = models_.rooms.map()->storeys_y;
  show_floor(storeys_y[std::clamp<ptrdiff_t>(ptrdiff_t{*shown} + steps, 0, std::ssize(storeys_y) - 1)]);
}

bool ViewModel::lists_floor(float floor_y) const {
  const std::shared_ptr<const RoomMap>& map = models_.rooms.map();
  return !options_.floor_y || !map || map->storey_at(floor_y) == storey();
}

void ViewModel::toggle_in(std::set<ObjectId> ViewOptions::*set, const std::set<ObjectId>& ids) {
  change_options([&](ViewOptions& view) {
    if (std::ranges::includes(view.*set, ids)) {
      std::erase_if(view.*set, [&](const ObjectId& id) { return ids.contains(id); });
    } else {
      (view.*set).insert(ids.begin(), ids.end());
    }
  });
}

bool ViewModel::is_selection_the_games() const {
  const Document& document = models_.document;
  const auto is_selected = [&](const auto& object) { return document.chosen().has_whole(object.id); };
  const Listener* listener = models_.poses.listener();
  return document.shows_game_sources() && !models_.poses.visit() &&
         (std::ranges::any_of(document.shown().sources, is_selected) ||
          (listener != nullptr && is_selected(*listener)));
}

bool ViewModel::is_selection_locked() const {
  return is_selection_the_games() || std::ranges::any_of(models_.document.selection(), [&](const Selected& what) {
           return options_.locked.contains(what.id);
         });
}

}  // namespace earshot
