#include "core/level/importer/common/shape.h"

#include "core/base/error.h"
#include "core/level/triangulation.h"

namespace earshot {

void Shape::add_polygon(std::span<const uint32_t> corners, uint32_t slot) {
  std::vector<Vec3> outline;
  outline.reserve(corners.size());
  for (const uint32_t corner : corners) {
    if (corner >= points.size())
      throw Error("is damaged: some of its faces use vertices that it does not have; export it again");
    if (glm::any(glm::isnan(points[corner])) || glm::any(glm::isinf(points[corner])))
      throw Error("is damaged: it has a vertex that is not a finite number; export it again");
    outline.push_back(points[corner]);
  }
  const Triangulation split = triangulate(outline);
  for (const auto& [a, b, c] : split.triangles) triangles.push_back({corners[a], corners[b], corners[c]});
  slots.resize(triangles.size(), slot);
  has_crossing_edges |= split.has_crossing_edges;
}

uint32_t index_from(double number) {
  return number >= 0 && number < UINT32_MAX ? static_cast<uint32_t>(number) : UINT32_MAX;
}

Skin::Skin(Shape shape) : shape_(std::move(shape)), weighted_points_(shape_.points.size(), glm::dvec4(0)) {}

void Skin::add_weight(uint32_t point, double weight, const glm::dmat4& to_file) {
  if (point >= shape_.points.size()) return;
  weighted_points_[point] += weight * glm::dvec4(glm::dvec3(to_file * glm::dvec4(shape_.points[point], 1)), 1);
  handedness_ += weight * glm::sign(glm::determinant(glm::dmat3(to_file)));
}

Shape Skin::posed(const glm::dmat4& unskinned) && {
  for (uint32_t point = 0; point < shape_.points.size(); ++point) {
    if (weighted_points_[point].w == 0) add_weight(point, 1, unskinned);
    shape_.points[point] = Vec3(weighted_points_[point] / weighted_points_[point].w);
  }
  if (handedness_ < 0) {
    for (auto& triangle : shape_.triangles) std::swap(triangle[1], triangle[2]);
  }
  return std::move(shape_);
}

}  // namespace earshot
