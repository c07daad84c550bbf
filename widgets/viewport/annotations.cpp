#include "widgets/viewport/annotations.h"

#include <fmt/format.h>

#include "core/checks/report/plan_picture.h"
#include "render/volume_lines.h"
#include "widgets/scene/picking.h"
#include "widgets/viewport/room_view.h"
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

void add_line(const Camera& camera, Vec3 from, Vec3 to, Color color, float width_px, Overlay& overlay) {
  if (const auto line = camera.project(from, to)) {
    overlay.strokes.push_back({{(*line)[0], (*line)[1]}, color, width_px});
  }
}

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
    if (path == nullptr) return;
    const bool is_chosen = session.document.chosen().has_any_of(object.id);
    const Color color = std::is_same_v<decltype(object), const Listener&> ? listener_color : source_color;
    const float width_px = is_chosen ? 2.5F : 1;
    for (size_t leg = 0; leg < path->points.size() - (path->closed ? 0 : 1); ++leg) {
      const Vec3 end = path->points[(leg + 1) % path->points.size()];
      add_line(session.view.camera(), path->points[leg], end, edge_color, width_px + 2, overlay);
      add_line(session.view.camera(), path->points[leg], end, color, width_px, overlay);
    }
  });
}

void add_edges(const Session& session, const Volume& volume, Color color, Overlay& overlay) {
  const bool is_chosen = session.document.chosen().has_any_of(volume.id);
  const float width_px = is_chosen ? 2.5F : 1;
  for (const auto& [from, to] : edges_of(volume)) {
    add_line(session.view.camera(), from, to, edge_color, width_px + 2, overlay);
    add_line(session.view.camera(), from, to, color, width_px, overlay);
  }
}

void add_volumes(const Session& session, Overlay& overlay) {
  const Project& project = session.document.shown();
  for (const BakeVolume& volume : project.bake.volumes) {
    add_edges(session,
              {.center = volume.box.center,
               .size = volume.box.size,
               .rotation_deg = volume.box.yaw_deg * world_up,
               .id = volume.id},
              bake_color, overlay);
  }
  // With many volumes, drawing every fade region would hide the level.
  const bool shows_all_fades = project.volumes.size() <= 8;
  for (const Volume& volume : session.design.current().volumes()) {
    const bool is_chosen = session.document.chosen().has_any_of(volume.id);
    if (!is_chosen && !session.view.options().volumes) continue;
    const bool is_idle = !volume.state.empty() && session.design.state(volume.state).is_on == volume.while_off;
    const Color color = is_idle ? idle_listener_color : override_color;
    add_edges(session, volume, color, overlay);
    if (!is_chosen && !shows_all_fades) continue;
    for (const auto& [from, to] : fade_lines_of(volume)) {
      add_line(session.view.camera(), from, to, Color(color.r, color.g, color.b, is_chosen ? 210 : 90), 1, overlay);
    }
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
    add_line(camera, rim_at(point), rim_at(point + 1), source_color, 1, overlay);
    if (point % 6 == 0) add_line(camera, tip, rim_at(point), source_color, 1, overlay);
  }
}

Color color_of_kind(Marker::Kind kind) {
  if (kind == Marker::Kind::override_volume) return override_color;
  if (kind == Marker::Kind::door) return door_color;
  return kind == Marker::Kind::soundscape ? soundscape_color : bake_color;
}

void add_marker(const Session& session, const Marker& marker, Overlay& overlay) {
  const bool is_chosen = session.document.chosen().has(marker.what);
  const Color rim = is_chosen ? selected_color : Color(0, 0, 0, 255);
  if (marker.kind == Marker::Kind::path_point) {
    overlay.discs.push_back({marker.pixel, 4.5F, is_chosen ? selected_color : source_color});
    return;
  }
  if (marker.kind == Marker::Kind::handle) {
    overlay.discs.push_back({marker.pixel, 5, is_chosen ? selected_color : override_color});
    return;
  }
  if (marker.kind != Marker::Kind::source && marker.kind != Marker::Kind::listener) {
    const Color color = color_of_kind(marker.kind);
    overlay.discs.push_back({marker.pixel, 6, color, rim});
    if (!marker.name.empty()) overlay.labels.push_back({marker.pixel, marker.name, color});
    return;
  }
  Color color = source_color;
  if (const Listener* listener = find_object(session.document.shown().listeners, marker.what.id)) {
    color = listener == session.poses.listener() ? listener_color : idle_listener_color;
    const Vec3 ahead = facing(session.poses.pose_of(*listener).yaw_deg);
    add_pointing_arrow(session.view.camera(), marker.position, ahead, 30, color, overlay);
    if (const auto camera = camera_of(*listener, session.poses.pose_of(*listener))) {
      add_line(session.view.camera(), marker.position, camera->position, color, 1, overlay);
      add_pointing_arrow(session.view.camera(), camera->position, ahead, 16, color, overlay);
    }
  } else if (const Source* source = find_object(session.document.shown().sources, marker.what.id); source->cone) {
    add_cone(session.view.camera(), marker.position, *source->cone, overlay);
  }
  // A line down to the floor shows the object's height.
  if (const auto place = session.view.place()) {
    const auto floor = place->level->geometry->first_hit(marker.position, marker.position - 50.0F * world_up);
    if (floor) add_line(session.view.camera(), marker.position, floor->position, edge_color, 1.5F, overlay);
  }
  overlay.discs.push_back({marker.pixel, is_chosen ? 9.0F : 8.0F, color, rim});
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
    add_line(session.view.camera(), stencil.position, position, selected_color, 1 + 4 * share, overlay);
    if (const auto pixel = session.view.camera().project(position)) {
      overlay.discs.push_back({*pixel, 4, selected_color});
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
    if (!pixel || finding.acceptance) continue;
    const std::vector<Vec2> corners{*pixel + Vec2(0, -13), *pixel + Vec2(13, 0), *pixel + Vec2(0, 13),
                                    *pixel + Vec2(-13, 0), *pixel + Vec2(0, -13)};
    overlay.strokes.push_back({corners, edge_color, 5});
    overlay.strokes.push_back({corners, color_of(finding), 2.5F});
    if (number < most_labelled)
      overlay.labels.push_back({*pixel, fmt::format("{} {}", number + 1, finding.check), color_of(finding)});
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
  return session.baker.other() ? "Showing " + path_to_utf8(session.baker.other()->file.filename()) : "";
}

}  // namespace

void annotate_objects(const Session& session, Overlay& overlay) {
  add_paths(session, overlay);
  add_volumes(session, overlay);
  if (session.view.options().soundscape) annotate_soundscape(session, overlay);
  annotate_sound_paths(session, overlay);
  annotate_rooms(session, overlay);
  if (const Bake* bake = session.baker.shown(); bake != nullptr && session.view.options().weights) {
    add_weights(session, *bake, overlay);
  }
  const size_t later_labels = overlay.labels.size();
  for (const Marker& marker : visible_markers(session)) add_marker(session, marker, overlay);
  // The markers' names move to the front, so that they are placed before the other labels.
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
  if (!layer || session.view.options().shows_surfaces()) return;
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
    overlay.discs.push_back({*pixel, 7, selected_color});
    overlay.labels.push_back({*pixel, fmt::format("probe {}", map.viewpoint.probe)});
  }
}

}  // namespace earshot
