#include "widgets/viewport/pointer.h"

#include <fmt/format.h>

#include <utility>

#include "core/project/edits/volume_edits.h"
#include "core/rooms/room_changes.h"
#include "render/compass.h"
#include "widgets/commands/door_commands.h"
#include "widgets/commands/object_commands.h"
#include "widgets/scene/picking.h"
#include "widgets/viewport/zone_brush.h"

namespace earshot {
namespace {

constexpr float drag_threshold_px = 4;

void add_room_volume(Session& session, Vec3 inside) {
  const std::shared_ptr<const RoomMap> map = session.rooms.map();
  const uint32_t room = map ? map->room_at(inside) : no_room;
  if (room == no_room) {
    Q_EMIT session.messages.said(map ? "There is no room there" : "The rooms have not been found yet");
    return;
  }
  session.view.set_tool(Tool::select);
  add_override_volume(session, volume_of_room(*map, room));
}

}  // namespace

bool Pointer::is_on_slice_handle(Vec2 pixel) const {
  const auto handle = slice_handle(session_);
  const auto center = handle ? session_.view.camera().project(*handle) : std::nullopt;
  return center && glm::distance(*center, pixel) < 16;
}

void Pointer::press(Vec2 pixel, Qt::KeyboardModifiers modifiers) {
  cancel();
  const bool adds = modifiers.testAnyFlags(Qt::ShiftModifier | Qt::ControlModifier);
  const auto gizmo = gizmo_of(session_);
  const auto handle = gizmo ? gizmo->handle_at(pixel) : std::nullopt;
  if (const std::optional<Vec3> side = compass_ball_at(session_.view.camera(), pixel)) {
    // A click on the ball that faces the camera turns to the opposite side.
    session_.view.look_from(glm::dot(*side, session_.view.camera().forward()) < -0.999F ? -*side : *side);
  } else if (session_.view.options().tool == Tool::draw_path) {
    add_path_point(pixel);
  } else if (session_.view.options().tool == Tool::draw_volume) {
    add_outline_corner(pixel);
  } else if (session_.view.options().tool == Tool::fit_volume) {
    if (surface_at(session_, pixel)) add_room_volume(session_, place_at(session_, pixel, head_height_m));
  } else if (session_.view.options().tool == Tool::fit_door) {
    // The door is added on release, because adding it may open a dialog.
    press_ = {pixel, [] { return nullptr; }, [this, pixel] { add_door_at(session_, pixel); }};
  } else if (session_.view.options().tool == Tool::paint_crowd || session_.view.options().tool == Tool::paint_scatter) {
    drag_ = zone_brush(session_, pixel, modifiers);
  } else if (gizmo && handle) {
    press_ = {
        pixel,
        [this, gizmo = *gizmo, handle = *handle, pixel] { return transform_drag(session_, gizmo, handle, pixel); },
        {}};
  } else if (const auto marker = marker_at(session_, pixel)) {
    press_ = press_on_marker(*marker, pixel, adds);
  } else if (const auto grip = slice_handle(session_); grip && is_on_slice_handle(pixel)) {
    press_ = {pixel, [this, grip = *grip, pixel] { return slice_drag(session_, grip, pixel); }, {}};
  } else {
    press_ = press_on_nothing(pixel, adds);
  }
}

Pointer::Press Pointer::press_on_marker(const Marker& marker, Vec2 pixel, bool adds) {
  const Selected& what = marker.what;
  Selection others = session_.document.selection();
  const bool was_selected = std::erase(others, what) > 0;
  if (!was_selected) {
    Selection selection = adds ? others : Selection();
    selection.push_back(what);
    session_.document.select(selection);
  }
  const auto start_drag = [this, marker, pixel]() -> std::unique_ptr<Drag> {
    if (session_.view.is_selection_locked()) return nullptr;
    if (const auto& visit = session_.poses.visit(); visit && session_.poses.is_held(marker.what)) {
      return visit_drag(session_, *visit, marker.kind == Marker::Kind::source, pixel);
    }
    return transform_drag(session_, {GizmoMode::move, marker.position, session_.view.camera()}, marker.drags_along,
                          pixel);
  };
  return {pixel, start_drag, [this, what, others, was_selected, adds] {
            if (was_selected) session_.document.select(adds ? others : Selection{what});
          }};
}

Pointer::Press Pointer::press_on_nothing(Vec2 pixel, bool adds) {
  const Selection kept = adds ? session_.document.selection() : Selection();
  const auto click = [this, pixel, kept, adds] {
    // A click picks a probe only if the heatmap already shows a probe's viewpoint. Probes are so many that a stray
    // click would otherwise move the heatmap away from the listener.
    const bool picks_probes = session_.heatmap.settings().viewpoint == Viewpoint::Kind::probe;
    if (const auto probe = picks_probes ? probe_at(session_, pixel) : std::nullopt) {
      session_.heatmap.change([&](HeatmapSettings& settings) { settings.probe = *probe; });
    } else {
      const bool had_objects = session_.document.selection() != kept;
      session_.document.select(kept);
      if (!adds) session_.view.clear_highlight();
      if (!had_objects) select_surface_at(session_, pixel, session_.view.options().surface_pick);
    }
  };
  return {pixel, [this, pixel, kept] { return box_drag(session_, pixel, kept); }, click};
}

void Pointer::add_path_point(Vec2 pixel) {
  const auto place = session_.view.place();
  const Selection& selection = session_.document.selection();
  if (!place || selection.empty()) return;
  session_.document.edit("Add path point", [&](Project& project) {
    for_each_placed(project, [&](auto& object) {
      if (object.id != selection.front().id) return;
      if (!object.path) object.path = Path{{object.position}};
      // The new point keeps the previous point's height above the floor, so that the path follows stairs.
      const Vec3 last = object.path->points.back();
      const auto floor = place->level->geometry->first_hit(ray_origin(last), last - 50.0F * world_up);
      object.path->points.push_back(place_at(session_, pixel, floor ? last.y - floor->position.y : head_height_m));
    });
  });
}

void Pointer::add_outline_corner(Vec2 pixel) {
  if (outline_.size() >= 3 &&
      glm::distance(session_.view.camera().project(outline_.front()).value_or(Vec2(-99)), pixel) < 10) {
    finish_outline();
  } else {
    outline_.push_back(place_at(session_, pixel, 0));
  }
}

void Pointer::finish_outline() {
  const std::vector<Vec3> corners = std::exchange(outline_, {});
  session_.view.set_tool(Tool::select);
  if (corners.size() < 3) return;
  Volume volume = polygon_over(corners, 4);
  volume.name = "area";
  add_override_volume(session_, volume);
}

void Pointer::move(Vec2 pixel, Qt::KeyboardModifiers modifiers) {
  pixel_ = pixel;
  if (press_ && glm::distance(pixel, press_->pixel) >= drag_threshold_px) {
    drag_ = press_->start_drag();
    press_.reset();
  }
  if (drag_) drag_->move(pixel, modifiers);
}

void Pointer::release() {
  if (const auto drag = std::exchange(drag_, nullptr)) drag->finish();
  if (const auto press = std::exchange(press_, std::nullopt); press && press->click) press->click();
}

void Pointer::double_click(Vec2 pixel) {
  if (compass_ball_at(session_.view.camera(), pixel)) return;
  // The first click may have selected a surface.
  session_.view.clear_highlight();
  if (session_.view.options().tool == Tool::draw_path) {
    session_.view.set_tool(Tool::select);
  } else if (session_.view.options().tool == Tool::draw_volume) {
    finish_outline();
  } else if (session_.view.options().tool == Tool::paint_crowd || session_.view.options().tool == Tool::paint_scatter) {
    press(pixel, {});
  } else if (const auto marker = marker_at(session_, pixel)) {
    if (marker->kind == Marker::Kind::listener) session_.poses.set_listener(marker->what.id);
  } else if (const auto probe = probe_at(session_, pixel)) {
    session_.heatmap.change([&](HeatmapSettings& settings) {
      settings.viewpoint = Viewpoint::Kind::probe;
      settings.probe = *probe;
    });
  } else if (surface_at(session_, pixel)) {
    session_.poses.move_listener("Move listener",
                                 {place_at(session_, pixel, head_height_m), session_.poses.listener_pose().yaw_deg});
  }
}

bool Pointer::cancel() {
  press_.reset();
  const auto drag = std::exchange(drag_, nullptr);
  if (drag) drag->cancel();
  return drag != nullptr;
}

void Pointer::draw(Overlay& overlay) const {
  const Camera& camera = session_.view.camera();
  if (const auto handle = slice_handle(session_)) {
    const int axis = axis_of(session_.heatmap.settings().slice);
    const bool is_lit = pixel_ && is_on_slice_handle(*pixel_);
    const Color color = is_lit ? Color(255, 222, 70, 255) : Color(240, 240, 240, 255);
    if (const auto line = camera.project(*handle, *handle + glm::mat3(1)[axis] * camera.metres_per_pixel(*handle))) {
      const auto [center, along] = *line;
      overlay.discs.push_back({center, 5, color});
      for (const float side : {-22.0F, 22.0F}) {
        overlay.add_arrow(center, center + side * glm::normalize(along - center), color, 2);
      }
      overlay.labels.push_back({center, fmt::format("{} = {:.2f} m", "xyz"[axis], (*handle)[axis]), color});
    }
  }
  if (session_.view.options().tool != Tool::walk) draw_compass(camera, pixel_, overlay);
  std::vector<Vec2> outline;
  for (const Vec3 corner : outline_) {
    if (const auto pixel = camera.project(corner)) overlay.discs.push_back({outline.emplace_back(*pixel), 5});
  }
  if (pixel_ && !outline.empty()) {
    outline.push_back(*pixel_);
    overlay.strokes.push_back({outline});
  }
  if (drag_) {
    drag_->draw(overlay);
  } else if (const auto gizmo = gizmo_of(session_)) {
    gizmo->draw(pixel_ ? gizmo->handle_at(*pixel_) : std::nullopt, overlay);
  }
}

}  // namespace earshot
