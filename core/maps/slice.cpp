#include "core/maps/slice.h"

#include <algorithm>

#include "core/base/units.h"

namespace earshot {
namespace {

constexpr float widest_slice_m = 160;
/// On a large level, the slice moves in steps of this size, so that most listener moves leave its cells unchanged.
constexpr float window_step_m = 32;

std::optional<Vec3> ear_above_floor(Vec3 top, const Geometry& geometry) {
  constexpr int most_surfaces = 8;
  const Vec3 bottom(top.x, geometry.bounds().min.y - 1, top.z);
  for (int surface = 0; surface < most_surfaces && top.y > bottom.y; ++surface) {
    const auto floor = geometry.first_hit(top, bottom);
    if (!floor) break;
    const Vec3 ear = floor->position + head_height_m * world_up;
    if (std::abs(floor->normal.y) > 0.6F && geometry.is_clear(floor->position + 0.02F * world_up, ear)) return ear;
    top.y = floor->position.y - 0.02F;
  }
  return std::nullopt;
}

}  // namespace

int axis_of(SliceKind kind) {
  if (kind == SliceKind::vertical_x) return 0;
  return kind == SliceKind::vertical_z ? 2 : 1;
}

Slice Slice::across(const Box& level, SliceKind kind, float position_m, Vec3 near, int cells) {
  Box area = level.grown(0.5F);
  area.max.y += 2;
  const Vec3 span_m = glm::min(area.size(), widest_slice_m);
  const Vec3 wanted = glm::round(near / window_step_m) * window_step_m - span_m / 2.0F;
  area.min = glm::max(glm::min(wanted, area.max - span_m), area.min);
  area.max = area.min + span_m;

  Slice slice{kind, area.min};
  if (axis_of(kind) != 1) {
    slice.corner.y = area.max.y;
    slice.down = -world_up;
    if (kind == SliceKind::vertical_x) slice.right = {0, 0, 1};
  }
  slice.corner[axis_of(kind)] = position_m;
  const Vec2 size_m(glm::dot(span_m, slice.right), std::abs(glm::dot(span_m, slice.down)));
  slice.cell_m = std::max(size_m.x, size_m.y) / static_cast<float>(cells);
  slice.size = glm::max(glm::ivec2(size_m / slice.cell_m + 0.5F), 1);
  return slice;
}

std::vector<std::optional<Vec3>> sample_points(const Slice& slice, const Geometry& geometry) {
  std::vector<std::optional<Vec3>> points;
  points.reserve(slice.count());
  for (int row = 0; row < slice.size.y; ++row) {
    for (int column = 0; column < slice.size.x; ++column) {
      const Vec3 point = slice.position_of(Vec2(column, row) + 0.5F);
      points.push_back(slice.kind == SliceKind::draped ? ear_above_floor(point, geometry) : point);
    }
  }
  return points;
}

std::vector<std::array<Vec3, 2>> cross_section(const Slice& slice, const Geometry& geometry) {
  const int axis = axis_of(slice.kind);
  const float plane = slice.corner[axis];
  std::vector<std::array<Vec3, 2>> lines;
  Box area = Box::around(slice.corner, 0);
  area.include(Box::around(slice.position_of(Vec2(slice.size)), 0));
  geometry.search([&](const Box& box) { return box.overlaps(area); },
                  [&](const Triangle& triangle) {
                    std::array<Vec3, 2> ends{};
                    size_t count = 0;
                    for (size_t corner = 0; corner < 3; ++corner) {
                      const Vec3 from = triangle[corner];
                      const Vec3 to = triangle[(corner + 1) % 3];
                      if ((from[axis] < plane) == (to[axis] < plane)) continue;
                      ends.at(count++) = glm::mix(from, to, (plane - from[axis]) / (to[axis] - from[axis]));
                    }
                    if (count == 2) lines.push_back(ends);
                    return false;
                  });
  return lines;
}

}  // namespace earshot
