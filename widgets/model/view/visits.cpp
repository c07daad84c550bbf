#include "widgets/model/view/visits.h"

namespace earshot {

void Visits::switch_states_to(const std::vector<std::string>& states_on) const {
  for (const auto& [name, state] : models_.design.current().states())
    models_.design.switch_state(name, std::ranges::count(states_on, name) > 0);
}

void Visits::begin(const Spot& spot, Vec3 position) {
  models_.view.set_tool(Tool::select);
  const std::vector<Source>& sources = models_.document.shown().sources;
  const Vec3 listener = spot.listener.value_or(position);
  Visit next{
      {listener, models_.poses.listener_pose().yaw_deg}, spot.source.value_or(position), spot.source_id, spot.category};
  if (const Vec3 ahead = next.source - listener; glm::length(Vec2(ahead.x, ahead.z)) > 0.1F)
    next.listener.yaw_deg = yaw_of(ahead);
  if (const Source* own = find_object(sources, spot.source_id)) {
    next.category = own->category;
  } else if (const auto focused = models_.poses.focused_source()) {
    next.source_id = sources[*focused].id;
  }
  if (!models_.poses.visit()) states_before_visit_ = models_.design.states_on();
  switch_states_to(spot.states);
  models_.poses.set_visit(next);
  models_.heatmap.change([](HeatmapSettings& settings) {
    settings.position_m.reset();
    settings.viewpoint = Viewpoint::Kind::listener;
  });
  if (!models_.view.lists_floor(listener.y - head_height_m)) models_.view.show_floor(listener.y - head_height_m);
  models_.view.change_options([](ViewOptions& view) { view.section.reset(); });
  // The cut rises to a high place, so that the walls around it are there to see.
  if (position.y > listener.y) models_.view.cut_at(position.y);
  Box box = Box::around(position, 4);
  box.include(Box::around(listener, 4));
  if (glm::distance(next.source, listener) < 30) box.include(Box::around(next.source, 2));
  models_.view.look_down_at(box);
}

void Visits::look_at(const Box& place, float head_y) {
  const bool is_listener_there = std::abs(models_.poses.listener_pose().position.y - head_y) < 1;
  const bool follows_listener = is_listener_there && !models_.view.options().floor_y;
  if (!follows_listener) models_.view.show_floor(head_y - head_height_m);
  models_.view.look_down_at(place);
}

void Visits::end() {
  if (!models_.poses.visit()) return;
  switch_states_to(states_before_visit_);
  models_.view.change_options([](ViewOptions& view) { view.visited_cut_y.reset(); });
  models_.poses.set_visit(std::nullopt);
}

}  // namespace earshot
