#include "widgets/scene/picking.h"
#include "core/project/edits/volume_edits.h"

namespace earshot {
namespace {

constexpr float marker_reach_px = 12;
constexpr float probe_reach_px = 6;

void add_volume_markers(const Session& session, const Volume& volume, std::vector<Marker>& markers) {
  const bool is_chosen = session.document.chosen().has_any_of(volume.id);
  const auto center = session.view.camera().project(volume.center);
  if (center && (is_chosen || session.view.options().volumes)) {
    markers.push_back({Marker::Kind::override_volume, Selected{volume.id}, volume.center, *center, volume.name});
  }
  const std::vector<Vec3> handles = is_chosen ? handles_of(volume) : std::vector<Vec3>();
  // In the top view, the top and bottom handles would hide the centre marker, so they are skipped.
  for (size_t handle = session.view.camera().top_view ? first_side_handle : 0; handle < handles.size(); ++handle) {
    if (const auto pixel = session.view.camera().project(handles[handle])) {
      markers.push_back({Marker::Kind::handle, Selected{volume.id, handle}, handles[handle], *pixel, "",
                         handle < first_side_handle ? Handle::y : Handle::all});
    }
  }
}

std::vector<Marker> markers_in_front(const Session& session) {
  const Project& project = session.document.shown();
  std::vector<Marker> markers;
  const auto add = [&](Marker::Kind kind, const Selected& what, Vec3 position, const std::string& name) {
    if (const auto pixel = session.view.camera().project(position))
      markers.push_back({kind, what, position, *pixel, name});
  };
  for (const Listener& listener : project.listeners) {
    if (session.view.options().tool == Tool::walk && &listener == session.poses.listener()) continue;
    add(Marker::Kind::listener, {listener.id}, session.poses.pose_of(listener).position, listener.name);
  }
  const std::vector<Hearing>& hearings = session.hearing.hearings();
  for (size_t index = 0; index < std::min(project.sources.size(), hearings.size()); ++index) {
    add(Marker::Kind::source, {project.sources[index].id}, hearings[index].position, project.sources[index].name);
  }
  for (const BakeVolume& volume : project.bake.volumes) {
    add(Marker::Kind::volume, {volume.id}, volume.box.center, volume.name);
  }
  for (const Volume& volume : project.volumes) add_volume_markers(session, volume, markers);
  for (const Door& door : project.doors) add(Marker::Kind::door, {door.id}, door.doorway.center, door.name);
  for_each_soundscape_place(project.soundscape, [&](const auto& object, Vec3 point) {
    if (session.view.options().soundscape) add(Marker::Kind::soundscape, {object.id}, point, object.name);
  });
  for (size_t probe = 0; probe < project.bake.pinned_probes.size() && session.view.options().probes; ++probe) {
    add(Marker::Kind::pinned_probe, pinned_probe(probe), project.bake.pinned_probes[probe], "");
  }
  for_each_placed(project, [&](const auto& object) {
    const Path* path = path_in_use(object);
    if (path == nullptr || !session.document.chosen().has_any_of(object.id)) return;
    for (size_t point = 0; point < path->points.size(); ++point) {
      add(Marker::Kind::path_point, {object.id, point}, path->points[point], "");
    }
  });
  return markers;
}

bool is_on_another_storey(const Session& session, Vec3 point) {
  const std::shared_ptr<const RoomMap>& map = session.rooms.map();
  const uint32_t room = map && !session.baker.other() ? map->room_at(point) : no_room;
  if (!is_indoors(room)) return false;
  const float ear_y = session.view.floor_y() + head_height_m;
  return ear_y < map->rooms[room].bounds.min.y || ear_y > map->rooms[room].bounds.max.y;
}

}  // namespace

bool is_in_sight(const Session& session, const Cutaway& cutaway, Vec3 point) {
  const std::shared_ptr<const Place> place = session.view.place();
  const Vec3 eye = session.view.camera().eye_for(point);
  // The line stops short, so that a point on a surface is not hidden by that surface.
  const std::optional<Line> line = cutaway.visible_part({eye, point + 0.1F * unit_or(eye - point, world_up)});
  return !place || !line || place->level->geometry->is_clear((*line)[0], (*line)[1]);
}

bool is_drawn(const Session& session, const ObjectId& id, Vec3 position) {
  const ViewOptions& view = session.view.options();
  if (view.hidden.contains(id)) return false;
  return !view.section || view.section->contains(position) || session.document.chosen().has_any_of(id);
}

std::vector<Marker> visible_markers(const Session& session) {
  const ViewOptions& view = session.view.options();
  const Cutaway cutaway = session.view.cutaway();
  const bool shows_one_storey = view.cutaway && axis_of(session.heatmap.settings().slice) == 1;
  const Listener* listener = session.poses.listener();
  std::vector<Marker> markers;
  for (Marker& marker : markers_in_front(session)) {
    if (!is_drawn(session, marker.what.id, marker.position)) continue;
    marker.is_behind_wall = !is_in_sight(session, cutaway, marker.position);
    const bool is_elsewhere = shows_one_storey && (marker.is_behind_wall || cutaway.hides(marker.position)) &&
                              is_on_another_storey(session, marker.position);
    const bool is_needed =
        session.document.chosen().has_any_of(marker.what.id) || (listener != nullptr && listener->id == marker.what.id);
    if (is_needed || !(view.tool == Tool::walk ? marker.is_behind_wall : is_elsewhere))
      markers.push_back(std::move(marker));
  }
  return markers;
}

std::vector<Marker> pickable_markers(const Session& session) {
  std::vector<Marker> markers = visible_markers(session);
  std::erase_if(markers, [&](const Marker& marker) { return session.view.options().locked.contains(marker.what.id); });
  return markers;
}

std::optional<Marker> marker_at(const Session& session, Vec2 pixel) {
  std::optional<Marker> nearest;
  float nearest_px = marker_reach_px;
  for (const Marker& marker : pickable_markers(session)) {
    const float distance_px = glm::distance(marker.pixel, pixel);
    if (distance_px >= nearest_px) continue;
    nearest_px = distance_px;
    nearest = marker;
  }
  return nearest;
}

std::optional<uint32_t> probe_at(const Session& session, Vec2 pixel) {
  const Bake* bake = session.baker.shown();
  if (bake == nullptr || !session.view.options().probes) return std::nullopt;
  const Cutaway cutaway = session.view.cutaway();
  const Ray ray = session.view.camera().ray_through(pixel);
  const auto surface = surface_at(session, pixel);
  std::optional<uint32_t> nearest;
  float nearest_m = surface ? glm::distance(ray.origin, surface->position) : infinity;
  for (uint32_t probe = 0; probe < bake->probes.size(); ++probe) {
    const Vec3 position = bake->layout->positions()[probe];
    const auto dot = session.view.camera().project(position);
    if (!dot || glm::distance(*dot, pixel) > probe_reach_px || cutaway.hides(position)) continue;
    if (glm::distance(ray.origin, position) >= nearest_m) continue;
    nearest_m = glm::distance(ray.origin, position);
    nearest = probe;
  }
  return nearest;
}

std::optional<Ray> visible_ray(const Session& session, Vec2 pixel) {
  Ray ray = session.view.camera().ray_through(pixel);
  const Cutaway cutaway = session.view.cutaway();
  for (const CutPlane& plane : cutaway.planes) {
    if (plane.height_of(ray.origin) <= 0) continue;
    const auto entry = ray.meet_plane(plane.normal * plane.distance_m, plane.normal);
    if (!entry) return std::nullopt;
    ray.origin = *entry;
  }
  return ray;
}

std::optional<Hit> surface_at(const Session& session, Vec2 pixel) {
  const auto place = session.view.place();
  const std::optional<Ray> visible = visible_ray(session, pixel);
  if (!place || !visible) return std::nullopt;
  const Ray& ray = *visible;
  const Box bounds = place->level->bounds();
  auto hit = place->level->geometry->first_hit(
      ray.origin, ray.at(glm::distance(ray.origin, bounds.center()) + glm::length(bounds.size())));
  if (!hit || session.view.cutaway().hides(hit->position)) return std::nullopt;
  hit->normal = glm::faceforward(hit->normal, ray.direction, hit->normal);
  return hit;
}

std::optional<SurfaceNames> surface_names_at(const Session& session, Vec2 pixel) {
  const std::optional<Hit> hit = session.baker.other() ? std::nullopt : surface_at(session, pixel);
  if (!hit) return std::nullopt;
  const Level& level = *session.view.place()->level;
  const std::optional<uint32_t> triangle = level.triangle_at(hit->position);
  if (!triangle) return std::nullopt;
  const auto part = std::ranges::find_if(level.parts, [&](const Level::Part& one) {
    return one.first_triangle <= *triangle && *triangle < one.end_triangle;
  });
  return SurfaceNames{level.mesh.material_names[level.mesh.triangle_materials[*triangle]],
                      part != level.parts.end() ? part->part.path : ""};
}

Vec3 place_at(const Session& session, Vec2 pixel, float height_m) {
  const Ray ray = session.view.camera().ray_through(pixel);
  if (const auto hit = surface_at(session, pixel)) {
    return round_to(hit->position + (hit->normal.y > 0.5F ? height_m * world_up : 0.3F * hit->normal), 100);
  }
  const Vec3 listener = session.poses.listener_pose().position;
  const Vec3 level_with_listener = ray.meet_plane(listener, world_up).value_or(listener);
  return round_to(is_in_world(level_with_listener) ? level_with_listener : listener, 100);
}

std::optional<Gizmo> gizmo_of(const Session& session) {
  const Project& project = session.document.shown();
  const Selection& selection = session.document.selection();
  const std::vector<Vec3> points = selected_points(project, selection);
  if (points.empty() || session.view.options().tool != Tool::select || session.view.is_selection_locked())
    return std::nullopt;
  if (std::ranges::any_of(selection, [&](const Selected& what) {
        return session.poses.is_held(what) || session.view.options().hidden.contains(what.id);
      }))
    return std::nullopt;
  const GizmoMode mode = session.view.options().gizmo;
  const auto is_chosen = [&](const auto& object) { return session.document.chosen().has_whole(object.id); };
  const bool scales = points.size() > 1 || std::ranges::any_of(project.bake.volumes, is_chosen) ||
                      std::ranges::any_of(project.volumes, is_chosen) || std::ranges::any_of(project.doors, is_chosen);
  const bool turns =
      scales || std::ranges::any_of(project.listeners, is_chosen) || std::ranges::any_of(project.meshes, is_chosen);
  if ((mode == GizmoMode::scale && !scales) || (mode == GizmoMode::rotate && !turns)) return std::nullopt;
  // One object that follows a path is moved from where it is now. The whole path moves with it.
  if (mode == GizmoMode::move && selection.size() == 1 && !selection[0].point) {
    if (const Listener* listener = find_object(project.listeners, selection[0].id))
      return Gizmo{mode, session.poses.pose_of(*listener).position, session.view.camera()};
    if (const Source* source = find_object(project.sources, selection[0].id))
      return Gizmo{mode, session.hearing.hearings().at(source - project.sources.data()).position,
                   session.view.camera()};
  }
  Vec3 sum(0);
  for (const Vec3 point : points) sum += point;
  return Gizmo{mode, sum / static_cast<float>(points.size()), session.view.camera()};
}

std::optional<Vec3> slice_handle(const Session& session) {
  const Camera& camera = session.view.camera();
  const int axis = axis_of(session.heatmap.settings().slice);
  const auto& layer = session.heatmap.layer();
  if (!layer || session.view.options().section || session.view.options().shows_surfaces() ||
      session.view.options().tool != Tool::select || std::abs(camera.forward()[axis]) > 0.97F) {
    return std::nullopt;
  }
  // The handle lies on the slice, to the right of the camera's pivot, so that it stays in view.
  const Slice& slice = layer->map.slice;
  const Vec3 wanted =
      camera.pivot() + camera.right() * camera.metres_per_pixel(camera.pivot()) * camera.size_px.x * 0.4F;
  Vec3 handle = slice.position_of(glm::clamp(slice.place_of(wanted), Vec2(0), Vec2(slice.size)));
  handle[axis] = session.heatmap.slice_position_m();
  return handle;
}

}  // namespace earshot
