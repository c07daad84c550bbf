#include "core/project/project.h"

#include <cmath>

namespace earshot {

Vec3 Path::position_at(double time_s) const {
  const size_t legs = closed ? points.size() : points.size() - 1;
  const auto end_of = [&](size_t leg) { return points[(leg + 1) % points.size()]; };
  double length_m = 0;
  for (size_t leg = 0; leg < legs; ++leg) length_m += glm::distance(points[leg], end_of(leg));
  if (length_m <= 0) return points.front();

  double along_m = std::fmod(time_s * speed_m_s, closed ? length_m : 2 * length_m);
  if (along_m > length_m) along_m = 2 * length_m - along_m;
  for (size_t leg = 0; leg < legs; ++leg) {
    const double leg_m = glm::distance(points[leg], end_of(leg));
    if (along_m < leg_m) return glm::mix(points[leg], end_of(leg), static_cast<float>(along_m / leg_m));
    along_m -= leg_m;
  }
  return end_of(legs - 1);
}

void Source::move_by(Vec3 offset) {
  position += offset;
  if (!path) return;
  for (Vec3& point : path->points) point += offset;
}

}  // namespace earshot
