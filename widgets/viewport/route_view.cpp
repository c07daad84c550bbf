#include "widgets/viewport/route_view.h"

#include <fmt/format.h>

namespace earshot {

void annotate_routes(const Session& session, Overlay& overlay) {
  const std::vector<RouteMap::Cell>& cells = session.captures.routes().cells;
  if (!session.captures.shows_routes() || cells.empty()) return;
  constexpr float passing_s = 0.1F;
  const auto longest_s = static_cast<float>(std::ranges::max(cells, {}, &RouteMap::Cell::seconds).seconds);
  const float most_s = std::max(longest_s, 10 * passing_s);
  // The coverage beneath is blue, yellow and red, so the routes go from white to magenta.
  const auto color_of = [&](float seconds) {
    const float share = std::log(std::max(seconds, passing_s) / passing_s) / std::log(most_s / passing_s);
    return Color(glm::mix(glm::vec4(255), glm::vec4(225, 0, 215, 255), share));
  };
  // The gaps between the squares let the coverage show through.
  constexpr float half_m = 0.4F * RouteMap::cell_m;
  for (const RouteMap::Cell& cell : cells) {
    const Vec3 floor = cell.center - head_height_m * world_up;
    if (!session.view.lists_floor(floor.y)) continue;
    Stroke square{{}, color_of(static_cast<float>(cell.seconds)), 0};
    for (const Vec2 corner : {Vec2(-1, -1), Vec2(1, -1), Vec2(1, 1), Vec2(-1, 1)}) {
      if (const auto pixel = session.view.camera().project(floor + half_m * Vec3(corner.x, 0, corner.y)))
        square.points.push_back(*pixel);
    }
    if (square.points.size() == 4) overlay.strokes.push_back(std::move(square));
  }
  for (const float seconds : {passing_s, std::sqrt(passing_s * most_s), most_s})
    overlay.key.emplace_back(color_of(seconds), fmt::format("players spent {:.1f} s", seconds));
}

}  // namespace earshot
