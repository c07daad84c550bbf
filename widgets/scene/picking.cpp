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

}  // namespace

std::vector<Marker> visible_markers(const Session& session) {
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

std::optional<Marker> marker_at(const Session& session, Vec2 pixel) {
  std::optional<Marker> nearest;
  float nearest_px = marker_reach_px;
  for (const Marker& marker : visible_markers(session)) {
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
  if (cutaway.hides(ray.origin)) {
    const auto entry = ray.meet_plane(cutaway.normal * cutaway.distance_m, cutaway.normal);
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
  if (points.empty() || session.view.options().tool != Tool::select) return std::nullopt;
  if (std::ranges::any_of(selection, [&](const Selected& what) { return session.poses.is_held(what); }))
    return std::nullopt;
  const GizmoMode mode = session.view.options().gizmo;
  const auto is_chosen = [&](const auto& object) { return session.document.chosen().has_whole(object.id); };
  const bool scales = points.size() > 1 || std::ranges::any_of(project.bake.volumes, is_chosen) ||
                      std::ranges::any_of(project.volumes, is_chosen) || std::ranges::any_of(project.doors, is_chosen);
  const bool turns =
      scales || std::ranges::any_of(project.listeners, is_chosen) || std::ranges::any_of(project.meshes, is_chosen);
  if ((mode == GizmoMode::scale && !scales) || (mode == GizmoMode::rotate && !turns)) return std::nullopt;
  Vec3 sum(0);
  for (const Vec3 point : points) sum += point;
  return Gizmo{mode, sum / static_cast<float>(points.size()), session.view.camera()};
}

std::optional<Vec3> slice_handle(const Session& session) {
  const Camera& camera = session.view.camera();
  const int axis = axis_of(session.heatmap.settings().slice);
  const auto& layer = session.heatmap.layer();
  if (!layer || session.view.options().shows_surfaces() || session.view.options().tool != Tool::select ||
      std::abs(camera.forward()[axis]) > 0.97F) {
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
