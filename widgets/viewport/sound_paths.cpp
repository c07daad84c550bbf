#include "widgets/viewport/sound_paths.h"

#include <fmt/format.h>

#include "core/audition/explain_bake.h"
#include "widgets/scene/picking.h"

namespace earshot {
namespace {

constexpr Color air_path_color{140, 255, 214, 255};
constexpr Color blocked_path_color{170, 170, 170, 255};
constexpr Color through_color{190, 160, 255, 255};
constexpr Color range_color{255, 214, 102, 255};
constexpr Color echo_color{255, 140, 190, 255};

void add_door_outline(const Session& session, const Door& door, float openness, Overlay& overlay) {
  const Cutaway cutaway = session.view.cutaway();
  const TurnedBox box = door.doorway.as_box(0);
  const bool is_cut_away = cutaway.hides(box.corner({0, -0.9F, 0})) && !session.document.chosen().has_whole(door.id);
  if (is_cut_away || !is_drawn(session, door.id, box.center)) return;
  const float width_px = session.document.chosen().has_whole(door.id) ? 2.5F : 1;
  const std::array frame{box.corner({-1, -1, 0}), box.corner({-1, 1, 0}), box.corner({1, 1, 0}), box.corner({1, -1, 0}),
                         box.corner({-1, -1, 0})};
  overlay.add_polyline(frame, door_color, width_px);
  // The door is drawn as a hinged leaf, so that its openness is also visible from above.
  const Vec3 leaf = yaw_rotation(box.yaw_deg + 90 * openness)[0] * box.size.x;
  const std::array outline{frame[0], frame[0] + leaf, frame[1] + leaf, frame[1]};
  Stroke fill{{}, Color(door_color.r, door_color.g, door_color.b, 70), 0};
  for (const Vec3 corner : outline) {
    if (const auto pixel = session.view.camera().project(corner)) fill.points.push_back(*pixel);
  }
  if (fill.points.size() == outline.size() && is_in_sight(session, cutaway, box.center))
    overlay.strokes.push_back(fill);
  overlay.add_polyline(outline, door_color, width_px + 1);
}

void add_labelled_path(const Camera& camera, const Bends& path, const std::string& label, Color color, float width_px,
                       Overlay& overlay) {
  std::vector<Vec3> points(path.size());
  std::ranges::transform(path, points.begin(), &Bend::position);
  overlay.add_polyline(points, color, width_px);
  const Vec3 middle = (points[(points.size() - 1) / 2] + points[points.size() / 2]) / 2.0F;
  if (const auto pixel = camera.project(middle)) overlay.labels.push_back({*pixel, label, color});
}

/// Draws the ways by which the selected source is heard.
void add_source_paths(const Session& session, Overlay& overlay) {
  const std::optional<size_t> source = session.poses.focused_source();
  if (!source || !session.document.chosen().has_whole(session.document.shown().sources[*source].id)) return;
  const Camera& camera = session.view.camera();
  const Hearing& hearing = session.hearing.hearings()[*source];
  const Bends path = session.hearing.focused_path();
  if (const std::optional<Route> other = session.hearing.focused_other_route()) {
    add_labelled_path(camera, other->path, explain_route(*other, session.design.current().doors()).effect,
                      air_path_color, 2, overlay);
    add_labelled_path(camera, path, "shut", blocked_path_color, 1, overlay);
  } else if (!path.empty()) {
    const std::string label =
        fmt::format("{:.1f} m, {:.0f}% diversion", hearing.answer.path_m(), 100 * hearing.answer.diversion());
    add_labelled_path(camera, path, label, air_path_color, 2, overlay);
  }
  if (hearing.mix.through_db <= silence_db) return;
  add_labelled_path(camera, {Bend{session.poses.listener_pose().position}, Bend{hearing.position}},
                    "through walls: " + format_level(hearing.mix.through_db), through_color, 1, overlay);
}

/// Draws a level circle at the maximum distance of each selected source whose category has one.
void add_maximum_distances(const Session& session, Overlay& overlay) {
  const std::vector<Source>& sources = session.document.shown().sources;
  const Design& design = session.design.current();
  for (size_t number = 0; number < sources.size(); ++number) {
    if (!session.document.chosen().has_whole(sources[number].id)) continue;
    const FullCategory& category = design.categories()[design.find_category(sources[number].category).value_or(0)];
    const float radius_m = category.settings[Setting::max_distance_m];
    if (radius_m <= 0) continue;
    const Vec3 centre = session.hearing.hearings()[number].position;
    std::array<Vec3, 73> circle{};
    for (size_t step = 0; step < circle.size(); ++step)
      circle[step] = centre + radius_m * facing(5 * static_cast<float>(step));
    overlay.add_polyline(circle, range_color, 1.5F);
    const Vec3 toward_listener = (session.poses.listener_pose().position - centre) * Vec3(1, 0, 1);
    if (const auto pixel = session.view.camera().project(centre + radius_m * unit_or(toward_listener, facing(0))))
      overlay.labels.push_back(
          {*pixel, fmt::format("{}: silent beyond {:g} m", sources[number].name, radius_m), range_color});
  }
}

void add_echo_rays(const Session& session, Overlay& overlay) {
  const Pose pose = session.poses.listener_pose();
  const Camera& camera = session.view.camera();
  // In walk mode, the rays start a little below the eye, where they can be seen.
  const Vec3 from = pose.position - (session.view.options().tool == Tool::walk ? 0.4F : 0.0F) * world_up;
  for (size_t line = 0; line < echo_yaws_deg.size(); ++line) {
    const std::optional<EchoWall>& wall = session.hearing.echo_walls()[line];
    const Vec3 end = wall ? wall->hit : pose.position + 4.0F * facing(pose.yaw_deg + echo_yaws_deg[line]);
    const Color color = wall ? echo_color : Color(170, 170, 170, 255);
    overlay.add_polyline(std::array{from, end}, color, 1.5F);
    if (wall && wall->foot != end) overlay.add_polyline(std::array{from, wall->foot}, color, 0.5F);
    const auto pixel = camera.project(end);
    if (!pixel) continue;
    if (wall) overlay.discs.push_back({*pixel, 4, color});
    overlay.labels.push_back({*pixel, wall ? fmt::format("wall at {:.1f} m", wall->distance_m) : "open", color});
  }
}

}  // namespace

void annotate_sound_paths(const Session& session, Overlay& overlay) {
  const Listening listening = session.hearing.listening();
  for (size_t door = 0; door < listening.design->doors().size(); ++door) {
    add_door_outline(session, listening.design->doors()[door], listening.heard_openness(door), overlay);
  }
  if (session.view.options().air_path) add_source_paths(session, overlay);
  add_maximum_distances(session, overlay);
  if (session.view.options().echo_rays) add_echo_rays(session, overlay);
}

}  // namespace earshot
