#include "tests/support/steps_between.h"

namespace earshot {

std::vector<Vec3> steps_between(Vec3 from, Vec3 to) {
  std::vector<Vec3> points(std::lround(glm::distance(from, to) / 0.05F) + 1);
  for (size_t step = 0; step < points.size(); ++step) {
    points[step] = glm::mix(from, to, static_cast<float>(step) / static_cast<float>(points.size() - 1));
  }
  return points;
}

}  // namespace earshot
