#include "widgets/viewport/annotations.h"

#include <fmt/format.h>

#include "core/checks/report/plan_picture.h"
#include "render/volume_lines.h"
#include "widgets/scene/picking.h"
#include "widgets/viewport/room_view.h"
#include "widgets/viewport/route_view.h"
#include "widgets/viewport/sound_paths.h"
#include "widgets/viewport/soundscape_view.h"

namespace earshot {
namespace {

constexpr Color listener_color{92, 214, 255, 255};
constexpr Color idle_listener_color{128, 156, 170, 255};
constexpr Color source_color{255, 169, 77, 255};
constexpr Color selected_color{255, 255, 255, 255};
constexpr Color bake_color{150, 230, 150, 255};
constexpr Color override_color{226, 160, 255, 255};

/// Draws an arrow, and returns the pixel position of its tip.
std::optional<Vec2> add_pointing_arrow(const Camera& camera, Vec3 from, Vec3 direction, float length_px, Color color,
                                       Overlay& overlay) {
  const auto line = camera.project(from, from + direction * length_px * camera.metres_per_pixel(from));
  if (!line) return std::nullopt;
  overlay.add_arrow((*line)[0], (*line)[1], color, 2);
  return (*line)[1];
}

void add_paths(const Session& session, Overlay& overlay) {
  for_each_placed(session.document.shown(), [&](const auto& object) {
    const Path* path = path_in_use(object);
    if (path == nullptr || !is_drawn(session, object.id, path->points.front())) return;
    const bool is_chosen = session.document.chosen().has_any_of(object.id);
    const Color color = std::is_same_v<decltype(object), const Listener&> ? listener_color : source_color;
    overlay.add_polyline(path->points, color, is_chosen ? 2.5F : 1);
    if (path->closed)
      overlay.lines.push_back({{path->points.back(), path->points.front()}, color, is_chosen ? 2.5F : 1});
  });
}

void add_volumes(const Session& session, Overlay& overlay) {
  const Project& project = session.document.shown();
  for (const BakeVolume& volume : project.bake.volumes) {
    if (is_drawn(session, volume.id, volume.box.center))
      overlay.add_lines(edges_of(volume.box), bake_color, session.document.chosen().has_any_of(volume.id) ? 2.5F : 1);
  }
  // With many volumes, drawing every fade region would hide the level.
  const bool shows_all_fades = project.volumes.size() <= 8;
  const float width_px = project.volumes.size() <= 200 ? 1 : 0.3F;
  for (const Volume& volume : session.design.current().volumes()) {
    const bool is_chosen = session.document.chosen().has_any_of(volume.id);
    if ((!is_chosen && !session.view.options().volumes) || !is_drawn(session, volume.id, volume.center)) continue;
    const bool is_idle = !volume.state.empty() && session.design.state(volume.state).is_on == volume.while_off;
    const Color color = is_idle ? idle_listener_color : override_color;
    overlay.add_lines(edges_of(volume), color, is_chosen ? 2.5F : width_px);
    if (is_chosen || shows_all_fades)
      overlay.add_lines(fade_lines_of(volume), Color(color.r, color.g, color.b, is_chosen ? 210 : 80), 0.7F);
  }
}

void add_cone(const Camera& camera, Vec3 tip, const Cone& cone, Overlay& overlay) {
  constexpr int rim_points = 24;
  const float length_m = 60 * camera.metres_per_pixel(tip);
  const Vec3 side = facing(cone.yaw_deg + 90);
  const float half_angle = glm::radians(cone.inner_deg / 2);
  const auto rim_at = [&](int point) {
    const float turn = glm::radians(360.0F) * static_cast<float>(point) / rim_points;
    const Vec3 outward = std::cos(turn) * side + std::sin(turn) * glm::cross(cone.axis(), side);
    return tip + length_m * (std::cos(half_angle) * cone.axis() + std::sin(half_angle) * outward);
  };
  for (int point = 0; point < rim_points; ++point) {
    overlay.lines.push_back({{rim_at(point), rim_at(point + 1)}, source_color});
    if (point % 6 == 0) overlay.lines.push_back({{tip, rim_at(point)}, source_color});
  }
}

Color color_of(const Session& session, const Marker& marker) {
  using enum Marker::Kind;
  if (marker.kind == listener)
    return marker.what.id == session.poses.listener()->id ? listener_color : idle_listener_color;
  if (marker.kind == source || marker.kind == path_point) return source_color;
  if (marker.kind == override_volume || marker.kind == handle) return override_color;
  if (marker.kind == door) return door_color;
  return marker.kind == soundscape ? soundscape_color : bake_color;
}

/// Makes a listener's mark a triangle that points where the listener faces, and draws a third-person camera.
void add_listener(const Session& session, const Listener& listener, Disc& mark, Overlay& overlay) {
  const Camera& camera = session.view.camera();
  const Pose pose = session.poses.pose_of(listener);
  const Vec3 ahead = facing(pose.yaw_deg);
  mark.shape = DiscShape::triangle;
  const Vec2 next =
      camera.project(pose.position + ahead * camera.metres_per_pixel(pose.position)).value_or(mark.center);
  mark.tip = unit_or(Vec3(next - mark.center, 0), Vec3(0, -1, 0));
  add_pointing_arrow(camera, pose.position, ahead, 30, mark.fill, overlay);
  if (const auto ears = camera_of(listener, pose)) {
    overlay.lines.push_back({{pose.position, ears->position}, mark.fill});
    add_pointing_arrow(camera, ears->position, ahead, 16, mark.fill, overlay);
  }
}

/// Draws a line down to the floor, which shows an object's height.
void add_plumb_line(const Session& session, Vec3 position, Overlay& overlay) {
  const auto place = session.view.place();
  if (!place) return;
  if (const auto floor = place->level->geometry->first_hit(position, position - 50.0F * world_up))
    overlay.lines.push_back({{position, floor->position}, edge_color, 0.3F});
}

/// Shows where a listener or a source with a cone faces.
void add_facing(const Session& session, const Marker& marker, Disc& mark, Overlay& overlay) {
  const Project& project = session.document.shown();
  if (marker.kind == Marker::Kind::listener)
    add_listener(session, *find_object(project.listeners, marker.what.id), mark, overlay);
  if (const Source* own = find_object(project.sources, marker.what.id); own != nullptr && own->cone)
    add_cone(session.view.camera(), marker.position, *own->cone, overlay);
}

/// Draws a source as a circle, a listener as a triangle, a pinned probe as a diamond and any other object as a square.
/// `size` is below 1 if the markers are so many that they would hide the level.
void add_marker(const Session& session, const Marker& marker, float size, Overlay& overlay) {
  using enum Marker::Kind;
  const bool is_chosen = session.document.chosen().has(marker.what);
  const bool is_dimmed = marker.is_behind_wall && !is_chosen;
  const Color color = color_of(session, marker);
  Disc mark{marker.pixel, 6, color, is_chosen ? selected_color : Color(0, 0, 0, 255),
            marker.kind == pinned_probe ? DiscShape::diamond : DiscShape::square};
  if (marker.is_behind_wall) mark.fill.a = is_chosen ? 170 : 90;
  if (is_dimmed) mark.rim.a = 110;
  if (marker.kind == path_point || marker.kind == handle) mark = {marker.pixel, 5, is_chosen ? selected_color : color};
  if (marker.kind == source || marker.kind == listener) {
    mark.radius_px = is_chosen ? 9 : 8;
    mark.shape = DiscShape::circle;
    add_facing(session, marker, mark, overlay);
    if (!is_dimmed && size == 1) add_plumb_line(session, marker.position, overlay);
  }
  mark.radius_px *= size;
  overlay.discs.push_back(mark);
  if (!marker.name.empty() && (!is_dimmed || marker.kind == listener))
    overlay.labels.push_back({marker.pixel, marker.name, color});
}

void add_directions(const Session& session, Overlay& overlay) {
  const std::vector<Source>& sources = session.document.shown().sources;
  const std::vector<Hearing>& hearings = session.hearing.hearings();
  const Camera& camera = session.view.camera();
  // In walk mode the arrows start a little ahead and below, where they can be seen.
  const Vec3 from = session.view.options().tool == Tool::walk ? camera.position + camera.forward() - 0.25F * camera.up()
                                                              : session.poses.listener_pose().position;
  for (size_t index = 0; index < std::min(sources.size(), hearings.size()); ++index) {
    if (hearings[index].mix.dry_db <= silence_db) continue;
    if (const auto tip =
            add_pointing_arrow(camera, from, hearings[index].answer.acoustics.direction, 90, source_color, overlay)) {
      overlay.labels.push_back({*tip, fmt::format("{} {:.0f} dB", sources[index].name, hearings[index].mix.dry_db)});
    }
  }
}

void add_weights(const Session& session, const Bake& bake, Overlay& overlay) {
  const ListenerStencil stencil = listener_stencil(bake, session.poses.listener_pose().position);
  float total = 0;
  for (const auto& [probe, weight] : stencil.probes) total += bake.probes[probe] ? weight : 0;
  for (const auto& [probe, weight] : stencil.probes) {
    const Vec3 position = bake.layout->positions()[probe];
    const float share = bake.probes[probe] ? weight / total : 0;
    overlay.lines.push_back({{stencil.position, position}, selected_color, 1 + 4 * share});
    if (const auto pixel = session.view.camera().project(position)) {
      overlay.discs.push_back({.center = *pixel, .radius_px = 5, .shape = DiscShape::diamond});
      overlay.labels.push_back({*pixel, bake.probes[probe] ? fmt::format("{:.0f}%", 100 * share) : "not baked"});
    }
  }
}

/// Marks the checks' findings, numbered as in the Issues panel.
void add_findings(const Session& session, const Report& report, Overlay& overlay) {
  constexpr size_t most_labelled = 30;
  for (size_t number = report.findings.size(); number-- > 0;) {
    const Finding& finding = report.findings[number];
    const auto pixel = session.view.camera().project(finding.position);
    if (!pixel || finding.acceptance ||
        !session.view.lists_floor(finding.spot.listener.value_or(finding.position).y - head_height_m))
      continue;
    // The sign stands above the place, so that it does not cover a listener who visits it.
    const Vec2 sign = *pixel + Vec2(0, -26);
    overlay.strokes.push_back({{*pixel, sign}, edge_color, 4});
    overlay.strokes.push_back({{*pixel, sign}, color_of(finding), 2});
    overlay.discs.push_back(
        {.center = sign, .radius_px = 10, .fill = color_of(finding), .shape = DiscShape::triangle, .letter = '!'});
    if (number < most_labelled)
      overlay.labels.push_back(
          {sign, fmt::format("{} (finding #{})", find_check(finding.check)->title, number + 1), color_of(finding)});
  }
}

std::string notice_for(const Session& session) {
  if (!session.level.problem().empty()) return session.level.problem();
  const Bake* bake = session.baker.shown();
  if (bake == nullptr) return "Loading the level…";
  if (bake->probes.empty()) {
    const BakeSettings& settings = session.document.shown().bake;
    if (!settings.auto_probes || !settings.volumes.empty()) {
      return "There are no probes. Check the Bake panel and the bake volumes.";
    }
    return "There are no probes. Select the mesh in the Outliner and check its unit and up axis.";
  }
  if (session.heatmap.settings().shown && !session.heatmap.layer() && session.heatmap.is_up_to_date()) {
    return "No heatmap: " + session.heatmap.subject();
  }
  const Status status = listener_status(*bake, listener_stencil(*bake, session.poses.listener_pose().position));
  if (status == Status::no_probe)
    return "No probe in sight: previewing by paths alone. Double-click a floor to listen there.";
  if (status == Status::not_baked) {
    const bool is_coming = session.baker.activity() != Baker::Activity::idle && !session.baker.other();
    return is_coming ? "Simulating the probes around the listener; previewing by paths alone…"
                     : "Not baked here: previewing by paths alone, without reverb.";
  }
  if (session.voices.is_echo_solo()) return "Hearing the echoes alone";
  const ListeningMode mode = session.design.listening().mode;
  if (mode != ListeningMode::designed) {
    return mode == ListeningMode::off ? "Hearing no acoustics" : "Hearing the physics alone";
  }
  if (session.design.is_hearing_held()) return "Hearing and showing version B, which cannot be edited";
  if (session.poses.visit()) return "Visiting: the project is not changed";
  if (session.link.moment()) return "Following the game";
  if (const CaptureReplay* replay = session.captures.playing())
    return "Following " + path_to_utf8(replay->capture().file().filename());
  return session.baker.other() ? "Showing " + path_to_utf8(session.baker.other()->file.filename()) : "";
}

}  // namespace

void annotate_objects(const Session& session, Overlay& overlay) {
  annotate_routes(session, overlay);
  add_paths(session, overlay);
  add_volumes(session, overlay);
  if (session.view.options().soundscape) annotate_soundscape(session, overlay);
  annotate_sound_paths(session, overlay);
  annotate_rooms(session, overlay);
  if (const Bake* bake = session.baker.shown(); bake != nullptr && session.view.options().weights) {
    add_weights(session, *bake, overlay);
  }
  const size_t later_labels = overlay.labels.size();
  std::vector<Marker> markers = visible_markers(session);
  // There is room for only some labels. The selection comes first, then the listeners, and then whatever is nearest.
  std::ranges::stable_sort(markers, {}, [&](const Marker& marker) {
    return std::tuple(!session.document.chosen().has(marker.what), marker.kind != Marker::Kind::listener,
                      glm::distance(marker.position, session.view.camera().pivot()));
  });
  const size_t first_disc = overlay.discs.size();
  constexpr float many_markers = 200;
  const float size =
      std::max(std::sqrt(many_markers / std::max(static_cast<float>(markers.size()), many_markers)), 0.35F);
  for (const Marker& marker : markers) {
    const bool stands_out = marker.kind == Marker::Kind::listener || session.document.chosen().has(marker.what);
    add_marker(session, marker, stands_out ? 1 : size, overlay);
  }
  std::reverse(overlay.discs.begin() + first_disc, overlay.discs.end());
  std::ranges::rotate(overlay.labels, overlay.labels.begin() + later_labels);
  if (session.view.options().directions) add_directions(session, overlay);
  if (session.checks.is_watched() && session.checks.report()) add_findings(session, *session.checks.report(), overlay);
  if (const auto& visit = session.poses.visit(); visit && visit->source_id.empty()) {
    if (const auto pixel = session.view.camera().project(visit->source)) {
      overlay.discs.push_back({*pixel, 6, source_color});
      overlay.labels.push_back({*pixel, "claps", source_color});
    }
  }
}

void annotate_state(const Session& session, std::optional<Vec2> pointer, Overlay& overlay) {
  overlay.notice = notice_for(session);
  const auto& layer = session.heatmap.layer();
  if (!layer || session.view.options().shows_surfaces() || session.wave.is_watched()) return;
  const Heatmap& map = layer->map;
  Legend legend{map.field,
                layer->style.scale,
                layer->states,
                session.heatmap.subject(),
                map.design ? map.design->title() : "",
                map.compared_with.empty() ? "" : "change since " + map.compared_with};
  const bool is_pointing = pointer && session.view.options().tool != Tool::walk;
  if (const HeatmapCell* cell =
          is_pointing ? layer->cell_along(session.view.camera().ray_through(*pointer)) : nullptr) {
    legend.under_cursor = cell->state == CellState::has_value ? format_value(map.field, cell->value)
                                                              : std::string(cell_state_names.of(cell->state));
  }
  overlay.legend = legend;
  if (const auto pixel = session.view.camera().project(map.viewpoint.position);
      pixel && map.viewpoint.kind == Viewpoint::Kind::probe) {
    overlay.discs.push_back({.center = *pixel, .radius_px = 7, .shape = DiscShape::diamond});
    overlay.labels.push_back({*pixel, fmt::format("probe {}", map.viewpoint.probe)});
  }
}

}  // namespace earshot
