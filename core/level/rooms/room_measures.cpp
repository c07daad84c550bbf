#include "core/level/rooms/room_measures.h"

#include "core/base/units.h"
#include "core/level/rooms/merging.h"
#include "core/level/rooms/plan_frame.h"

namespace earshot {
namespace {

constexpr size_t most_boxes = 12;
/// Boxes are added until they cover this share of the plan.
constexpr double boxed_share = 0.97;
constexpr float most_plan_cells_across = 160;

/// The lowest floor and the highest ceiling of a room on each of its columns.
using RoomPlan = std::map<std::pair<int, int>, Vec2>;

/// Returns the height at which most of the room's floor lies.
float main_floor_of(const AirColumns& air, std::span<const uint32_t> spans) {
  std::vector<float> floors_y;
  for (const uint32_t span : spans) {
    if (air.spans[span].height_m() >= standing_room_m) floors_y.push_back(air.spans[span].bottom_y);
  }
  if (floors_y.empty()) return air.spans[spans.front()].bottom_y;
  std::ranges::sort(floors_y);
  std::pair<size_t, size_t> best;
  for (size_t first = 0, end = 0; first < floors_y.size(); ++first) {
    while (end < floors_y.size() && floors_y[end] < floors_y[first] + 0.3F) ++end;
    if (end - first > best.second - best.first) best = {first, end};
  }
  return std::round(floors_y[(best.first + best.second) / 2] * 100) / 100 + 0.0F;
}

Vec3 center_of(const AirColumns& air, std::span<const uint32_t> spans, std::span<const float> clearances_m,
               float floor_y) {
  glm::dvec2 sum(0);
  for (const uint32_t span : spans) sum += air.spans[span].column;
  const Vec2 middle = sum / static_cast<double>(spans.size());
  const AirSpan& best = air.spans[std::ranges::max(spans, {}, [&](uint32_t number) {
    const AirSpan& span = air.spans[number];
    return 20 * std::min(clearances_m[number], 1.0F) + 50 * std::min(span.height_m(), standing_room_m) -
           20 * std::abs(span.bottom_y - floor_y) - air.grid.cell_m * glm::distance(Vec2(span.column), middle);
  })];
  return round_to(air.grid.point_on(best.column, best.bottom_y + std::min(head_height_m, 0.9F * best.height_m())), 100);
}

/// Covers a room's plan with a few rectangles, by taking the largest free one again and again.
class BoxCover {
 public:
  BoxCover(const RoomPlan& plan, const ColumnGrid& grid) {
    std::vector<Vec3> outline;
    for (const auto& [column, heights_y] : plan) {
      const auto& [x, z] = column;
      if (!plan.contains({x, z - 1}) || !plan.contains({x, z + 1})) outline.push_back(grid.point_on(Int2(x, z), 0));
    }
    yaw_deg_ = tightest_yaw_of(outline);
    // Along the grid, the outermost columns lie half a cell from the walls. At an angle, some come much nearer.
    own_ = bounds_at_yaw(outline, yaw_deg_).grown(grid.cell_m * (yaw_deg_ == 0 ? 0.5F : 0.1F));
    const float cell_m = std::max(2 * grid.cell_m, std::max(own_.size().x, own_.size().z) / most_plan_cells_across);
    cells_.size = glm::max(Int3(glm::round(own_.size() / cell_m)), 1);
    cells_.size.y = 1;
    heights_y_.resize(cells_.count());
    is_free_.resize(cells_.count());
    cells_.for_each([&](Int3 cell) {
      const Vec3 point = yaw_rotation(yaw_deg_) * own_point_of(Vec3(cell) + 0.5F);
      const Int2 column = glm::round(grid.coordinates_of({point.x, point.z}));
      const auto found = plan.find({column.x, column.y});
      if (found != plan.end()) heights_y_[cells_.offset_of(cell)] = found->second;
    });
    close_around_pillars();
  }

  std::vector<TurnedBox> boxes() {
    std::vector<TurnedBox> boxes;
    const auto all_cells = static_cast<double>(std::ranges::count(is_free_, true));
    for (double covered = 0; covered < boxed_share * all_cells && boxes.size() < most_boxes;) {
      const IndexBox rectangle = largest_free_rectangle();
      covered += static_cast<double>(rectangle.count());
      if (const auto box = take(rectangle)) boxes.push_back(*box);
    }
    return boxes;
  }

 private:
  [[nodiscard]] Vec3 own_point_of(Vec3 cell) const { return own_.min + own_.size() * cell / Vec3(cells_.size); }

  /// Frees the room's cells, and each cell that lies in a short gap between them along both axes.
  void close_around_pillars() {
    const auto has_room_toward = [&](Int3 cell, Int3 step) {
      return std::ranges::any_of(std::array{1, 2, 3}, [&](int steps) {
        return cells_.contains(cell + steps * step) && heights_y_[cells_.offset_of(cell + steps * step)];
      });
    };
    cells_.for_each([&](Int3 cell) {
      is_free_[cells_.offset_of(cell)] =
          heights_y_[cells_.offset_of(cell)] ||
          std::ranges::all_of(std::array{Int3(1, 0, 0), Int3(-1, 0, 0), Int3(0, 0, 1), Int3(0, 0, -1)},
                              [&](Int3 step) { return has_room_toward(cell, step); });
    });
  }

  [[nodiscard]] IndexBox largest_free_rectangle() const {
    IndexBox largest;
    std::vector<int> depths(cells_.size.x);
    for (int z = 0; z < cells_.size.z; ++z) {
      for (int x = 0; x < cells_.size.x; ++x) {
        depths[x] = is_free_[cells_.offset_of({x, 0, z})] ? depths[x] + 1 : 0;
        for (int first = x, depth = depths[x]; first >= 0 && depths[first] > 0; --first) {
          depth = std::min(depth, depths[first]);
          const IndexBox rectangle{{first, 0, z + 1 - depth}, {x + 1 - first, 1, depth}};
          if (rectangle.count() > largest.count()) largest = rectangle;
        }
      }
    }
    return largest;
  }

  /// Returns the box over a rectangle, from its low floors to its high ceilings, and marks the rectangle as covered.
  std::optional<TurnedBox> take(const IndexBox& rectangle) {
    std::vector<float> floors_y;
    std::vector<float> ceilings_y;
    rectangle.for_each([&](Int3 cell) {
      is_free_[cells_.offset_of(cell)] = false;
      if (const std::optional<Vec2>& heights_y = heights_y_[cells_.offset_of(cell)]) {
        floors_y.push_back(heights_y->x);
        ceilings_y.push_back(heights_y->y);
      }
    });
    if (floors_y.empty()) return std::nullopt;
    std::ranges::sort(floors_y);
    std::ranges::sort(ceilings_y, std::greater());
    Box own{own_point_of(rectangle.origin), own_point_of(rectangle.origin + rectangle.size)};
    own.min.y = floors_y[floors_y.size() / 10];
    own.max.y = ceilings_y[ceilings_y.size() / 4];
    return turned_box_of(own, yaw_deg_);
  }

  float yaw_deg_ = 0;
  Box own_;
  IndexBox cells_;
  std::vector<std::optional<Vec2>> heights_y_;
  std::vector<bool> is_free_;
};

}  // namespace

Room measure_room(const AirColumns& air, std::span<const uint32_t> spans, std::span<const float> clearances_m) {
  Room room{.floor_y = main_floor_of(air, spans)};
  room.center = center_of(air, spans, clearances_m, room.floor_y);
  RoomPlan plan;
  double volume_m3 = 0;
  for (const uint32_t number : spans) {
    const AirSpan& span = air.spans[number];
    volume_m3 += air.cell_m2() * span.height_m();
    Vec2& heights_y = plan.try_emplace({span.column.x, span.column.y}, infinity, -infinity).first->second;
    heights_y = {std::min(heights_y.x, span.bottom_y), std::max(heights_y.y, span.top_y)};
    room.bounds.include(
        {air.grid.point_on(span.column - 1, span.bottom_y), air.grid.point_on(span.column + 1, span.top_y)});
  }
  room.volume_m3 = static_cast<float>(std::round(volume_m3 * 10) / 10);
  room.floor_m2 = std::round(air.cell_m2() * static_cast<float>(plan.size()) * 10) / 10;
  room.boxes = BoxCover(plan, air.grid).boxes();
  return room;
}

}  // namespace earshot
