#include "core/level/cut_out.h"

#include <algorithm>

namespace earshot {

void add_parts_outside(const Triangle& triangle, const TurnedBox& box, std::vector<Triangle>& parts) {
  const size_t count_before = parts.size();
  const glm::mat3 axes = yaw_rotation(box.yaw_deg);
  std::vector<Vec3> inside(triangle.begin(), triangle.end());
  for (int side = 0; side < 6 && inside.size() >= 3; ++side) {
    const Vec3 outward = side % 2 == 0 ? axes[side / 2] : -axes[side / 2];
    const auto height_of = [&](Vec3 point) { return glm::dot(point - box.center, outward) - box.size[side / 2] / 2; };
    std::array<std::vector<Vec3>, 2> halves;
    for (size_t corner = 0; corner < inside.size(); ++corner) {
      const Vec3 from = inside[corner];
      const Vec3 to = inside[(corner + 1) % inside.size()];
      const bool is_outside = height_of(from) >= 0;
      halves[is_outside ? 1 : 0].push_back(from);
      if (is_outside == (height_of(to) >= 0)) continue;
      const Vec3 crossing = glm::mix(from, to, height_of(from) / (height_of(from) - height_of(to)));
      for (std::vector<Vec3>& half : halves) half.push_back(crossing);
    }
    const std::vector<Vec3>& outside = halves[1];
    for (size_t corner = 2; corner < outside.size(); ++corner) {
      parts.push_back({outside[0], outside[corner - 1], outside[corner]});
    }
    inside = halves[0];
  }
  if (inside.size() >= 3) return;
  parts.resize(count_before);
  parts.push_back(triangle);
}

}  // namespace earshot
