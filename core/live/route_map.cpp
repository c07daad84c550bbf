#include "core/live/route_map.h"

#include <map>

namespace earshot {

RouteMap RouteMap::of(const CaptureReplays& replays) {
  // A longer gap between two frames is a pause or a restart.
  constexpr double longest_frame_s = 0.5;
  constexpr Vec3 cell_size{cell_m, 2, cell_m};
  RouteMap map;
  std::map<std::array<int, 3>, size_t> numbers;
  for (const std::shared_ptr<const CaptureReplay>& replay : replays) {
    double time_s = 0;
    for (const RoutePoint& point : replay->capture().route()) {
      const double step_s = std::min(point.time_s - time_s, longest_frame_s);
      time_s = point.time_s;
      if (!replay->is_in_level(point)) continue;
      const Int3 cell(glm::floor(point.position / cell_size));
      const auto [entry, is_new] = numbers.try_emplace({cell.x, cell.y, cell.z}, map.cells.size());
      const Vec3 center = (Vec3(cell) + 0.5F) * cell_size;
      if (is_new) map.cells.push_back({{center.x, point.position.y, center.z}, point.position});
      map.cells[entry->second].seconds += step_s;
    }
  }
  return map;
}

}  // namespace earshot
