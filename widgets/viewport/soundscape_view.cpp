#include "widgets/viewport/soundscape_view.h"

#include <fmt/format.h>

namespace earshot {
namespace {

constexpr Color piece_color{255, 244, 224, 255};
constexpr std::array<Color, 5> side_colors{
    {{255, 120, 120, 255}, {255, 200, 90, 255}, {120, 210, 255, 255}, {220, 150, 255, 255}, {255, 255, 255, 255}}};

/// Draws a polyline, or a filled polygon if `width_px` is 0. A polygon is left out if any point is behind the camera.
void add_world_stroke(const Camera& camera, std::span<const Vec3> points, Color color, float width_px,
                      Overlay& overlay) {
  if (width_px > 0) {
    overlay.add_polyline(points, color, width_px);
    return;
  }
  Stroke stroke{{}, color, 0};
  for (const Vec3 point : points) {
    const std::optional<Vec2> pixel = camera.project(point);
    if (!pixel) return;
    stroke.points.push_back(*pixel);
  }
  overlay.strokes.push_back(std::move(stroke));
}

/// Returns points along an arc around the Y axis of `axes`.
std::vector<Vec3> arc_points(Vec3 center, const glm::mat3& axes, float radius_m, float from_deg = 0,
                             float width_deg = 360) {
  std::vector<Vec3> points(2 + static_cast<size_t>(width_deg / 15));
  for (size_t point = 0; point < points.size(); ++point) {
    points[point] = center + radius_m * (axes * facing(from_deg + width_deg * static_cast<float>(point) /
                                                                      static_cast<float>(points.size() - 1)));
  }
  return points;
}

void add_piece(const Camera& camera, const Piece& piece, Overlay& overlay) {
  const auto at = [&](float x, float y, float z) {
    return piece.center + piece.axes * (Vec3(x, y, z) * piece.size / 2.0F);
  };
  const auto draw = [&](std::span<const Vec3> points) { add_world_stroke(camera, points, piece_color, 1, overlay); };
  const glm::mat3 around_x(piece.axes[1], piece.axes[0], piece.axes[2]);
  const float radius_m = piece.size.y / 2;
  if (piece.form == PropForm::ball) {
    draw(arc_points(piece.center, piece.axes, radius_m));
    draw(arc_points(piece.center, around_x, radius_m));
    return;
  }
  for (const float end : {-1.0F, 1.0F}) {
    if (piece.form == PropForm::barrel) {
      draw(arc_points(at(end, 0, 0), around_x, radius_m));
      draw(std::array{at(-1, end, 0), at(1, end, 0)});
      draw(std::array{at(-1, 0, end), at(1, 0, end)});
    } else {
      draw(std::array{at(-1, end, -1), at(1, end, -1), at(1, end, 1), at(-1, end, 1), at(-1, end, -1)});
      draw(std::array{at(end, -1, -1), at(end, 1, -1)});
      draw(std::array{at(end, -1, 1), at(end, 1, 1)});
    }
  }
}

template <typename Object>
void add_zone_if_selected(const Session& session, const Object& object, Overlay& overlay) {
  if (!session.document.chosen().has_whole(object.id)) return;
  for (const Vec3 patch : object.zone.patches) {
    add_world_stroke(session.view.camera(), arc_points(object.zone.center + patch, glm::mat3(1), object.zone.radius_m),
                     soundscape_color, 1, overlay);
  }
}

void add_density(const Camera& camera, const SoundscapeSnapshot& soundscape, Overlay& overlay) {
  double most = 1;
  for (const auto& cell : soundscape.crowd_cells) most = std::max(most, cell.people);
  const float half_m = soundscape.crowd_cell_m / 2;
  for (const auto& [middle, people] : soundscape.crowd_cells) {
    const std::array corners{middle + Vec3(-half_m, 0, -half_m), middle + Vec3(half_m, 0, -half_m),
                             middle + Vec3(half_m, 0, half_m), middle + Vec3(-half_m, 0, half_m)};
    add_world_stroke(camera, corners, Color(220, 30, 70, 90 + 165 * people / most), 0, overlay);
  }
  overlay.key.emplace_back(Color(220, 30, 70, 255),
                           fmt::format("up to {:.0f} of {} people in a cell", most, soundscape.people));
}

void add_emitter(const Session& session, CrowdSide side, const CrowdEmitter& emitter, Overlay& overlay) {
  const Camera& camera = session.view.camera();
  const CrowdEmitter::Place& now = emitter.now;
  const Color color = side_colors.at(static_cast<size_t>(side));
  const float middle_deg = yaw_of({now.arc_middle.x, 0, now.arc_middle.y});
  const float radius_m = side == CrowdSide::whole ? 1.6F : 2.2F + 0.2F * static_cast<float>(static_cast<int>(side) % 2);
  add_world_stroke(camera,
                   arc_points(session.poses.listener_pose().position, glm::mat3(1), radius_m,
                              middle_deg - now.arc_deg / 2, now.arc_deg),
                   color, 3, overlay);
  const std::optional<Vec2> pixel = camera.project(now.position);
  if (!pixel) return;
  overlay.discs.push_back({*pixel, 5 + 2 * static_cast<float>(emitter.size), color});
  overlay.labels.push_back(
      {*pixel,
       fmt::format("{}: {}{}", crowd_side_names.of(side), emitter.people, emitter.is_queueing ? ", queueing" : ""),
       color});
}

}  // namespace

void annotate_soundscape(const Session& session, Overlay& overlay) {
  const std::optional<SoundscapeSnapshot>& soundscape = session.voices.heard().soundscape;
  if (!soundscape) return;
  const SoundscapeData& data = session.document.shown().soundscape;
  if (!data.crowds.empty()) add_density(session.view.camera(), *soundscape, overlay);
  for (const Crowd& crowd : data.crowds) add_zone_if_selected(session, crowd, overlay);
  for (const Scatter& scatter : data.scatters) add_zone_if_selected(session, scatter, overlay);
  for (const Piece& piece : soundscape->pieces) add_piece(session.view.camera(), piece, overlay);
  for (const CrowdSide side : crowd_side_names.all()) {
    if (!data.crowds.empty() && soundscape->emitters[side].people > 0)
      add_emitter(session, side, soundscape->emitters[side], overlay);
  }
}

}  // namespace earshot
