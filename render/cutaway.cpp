#include "render/cutaway.h"

#include <algorithm>

namespace earshot {
namespace {

/// A point that is this near a plane counts as visible, so that the cut lines themselves are.
constexpr float plane_tolerance_m = 1e-3F;

std::optional<Line> line_across(const Triangle& triangle, const CutPlane& plane) {
  Line ends{};
  size_t count = 0;
  for (size_t corner = 0; corner < 3; ++corner) {
    const float from = plane.height_of(triangle[corner]);
    const float to = plane.height_of(triangle[(corner + 1) % 3]);
    if ((from < 0) != (to < 0))
      ends.at(count++) = glm::mix(triangle[corner], triangle[(corner + 1) % 3], from / (from - to));
  }
  return count == 2 ? std::optional(ends) : std::nullopt;
}

}  // namespace

void Cutaway::keep_inside(const TurnedBox& box) {
  for (int axis = 0; axis < 3; ++axis) {
    for (const float side : {-1.0F, 1.0F}) {
      const Vec3 normal = side * yaw_rotation(box.yaw_deg)[axis];
      planes.push_back({normal, glm::dot(normal, box.center) + box.size[axis] / 2});
    }
  }
}

bool Cutaway::hides(Vec3 point) const {
  return std::ranges::any_of(planes, [&](const CutPlane& plane) { return plane.height_of(point) > plane_tolerance_m; });
}

std::optional<Line> Cutaway::visible_part(Line line) const {
  for (const CutPlane& plane : planes) {
    const float first = plane.height_of(line[0]);
    const float second = plane.height_of(line[1]);
    if (std::max(first, second) <= plane_tolerance_m) continue;
    if (std::min(first, second) >= 0) return std::nullopt;
    line[first > 0 ? 0 : 1] = glm::mix(line[0], line[1], first / (first - second));
  }
  return line;
}

std::vector<Line> Cutaway::cut_lines(const Geometry& geometry) const {
  std::vector<Line> lines;
  for (const CutPlane& plane : planes) {
    const auto is_crossed = [&](const Box& box) {
      return std::abs(plane.height_of(box.center())) <=
             glm::dot(glm::abs(plane.normal), box.size()) / 2 + plane_tolerance_m;
    };
    geometry.search(is_crossed, [&](const Triangle& triangle) {
      const std::optional<Line> line = line_across(triangle, plane);
      if (const auto seen = line ? visible_part(*line) : std::nullopt) lines.push_back(*seen);
      return false;
    });
  }
  return lines;
}

}  // namespace earshot
