#include "core/runtime/sight.h"

#include <algorithm>

namespace earshot {
namespace {

/// A triangle further than this from the line of sight takes nothing from it, so it need not be found.
constexpr float harmless_m = 0.4F;
/// What is seen less well than this is hidden, so that neither rounding nor a crack lets anything through.
constexpr float faintest_sight = 0.02F;

// By value, unlike std::max and std::min, so that loops over them are vectorised.
float larger(float one, float other) {
  return one > other ? one : other;
}
float smaller(float one, float other) {
  return one < other ? one : other;
}

/// The space that a triangle hides from the origin, as four planes.
class Shadow {
 public:
  Shadow(Vec3 a, Vec3 b, Vec3 c) {
    const Vec3 normal = glm::cross(b - a, c - a);
    const float facing = glm::dot(normal, a) > 0 ? -1 : 1;
    const auto outward = [&](Vec3 vector) { return vector * (facing / std::sqrt(glm::dot(vector, vector) + 1e-30F)); };
    normals_ = {outward(normal), outward(glm::cross(a, b)), outward(glm::cross(b, c)), outward(glm::cross(c, a))};
    distance_m_ = glm::dot(normal, normal) > 1e-18F ? -glm::dot(normals_[0], a) : infinity;
  }

  /// Negative inside it.
  [[nodiscard]] float distance_to(float x, float y, float z) const {
    const auto beyond = [&](size_t plane) {
      return normals_[plane].x * x + normals_[plane].y * y + normals_[plane].z * z;
    };
    return larger(larger(beyond(0) + distance_m_, beyond(1)), larger(beyond(2), beyond(3)));
  }

 private:
  std::array<Vec3, 4> normals_{};
  float distance_m_ = 0;
};

float without_faintest(float sight) {
  return std::max(sight - faintest_sight, 0.0F) / (1 - faintest_sight);
}

float gap_between(const Box& one, const Box& other) {
  const Vec3 gaps = glm::max(one.min - other.max, other.min - one.max);
  return std::max({gaps.x, gaps.y, gaps.z});
}

/// The lines of sight from the origin to a box's corners. One array for each axis, so that the compiler does all
/// corners at once.
class CornerLines {
 public:
  explicit CornerLines(const Box& cell)
      : x_{cell.min.x, cell.max.x, cell.min.x, cell.max.x, cell.min.x, cell.max.x, cell.min.x, cell.max.x},
        y_{cell.min.y, cell.min.y, cell.max.y, cell.max.y, cell.min.y, cell.min.y, cell.max.y, cell.max.y},
        z_{cell.min.z, cell.min.z, cell.min.z, cell.min.z, cell.max.z, cell.max.z, cell.max.z, cell.max.z} {
    for (size_t k = 0; k < 8; ++k) {
      per_m_[k] = 1 / std::sqrt(x_[k] * x_[k] + y_[k] * y_[k] + z_[k] * z_[k] + 1e-12F);
      sights_[k] = 1;
    }
  }

  /// Whether the sphere around the box comes near a line that is still open.
  [[nodiscard]] bool passes_near(const Box& box) const {
    const Vec3 middle = box.center();
    const float reach_m = glm::length(box.size()) / 2 + harmless_m;
    int count = 0;
    for (size_t k = 0; k < 8; ++k) {
      count += static_cast<int>(squared_distance(k, middle) < reach_m * reach_m) &
               static_cast<int>(sights_[k] > faintest_sight);
    }
    return count > 0;
  }

  void shade(const Triangle& triangle) {
    const Shadow shadow(triangle[0], triangle[1], triangle[2]);
    const Box box = bounds_of(triangle);
    const Vec3 middle = box.center();
    const float radius_m = glm::length(box.size()) / 2;
    const auto gap_m = [&](int axis, float end) {
      return larger(box.min[axis] - larger(end, 0), smaller(end, 0) - box.max[axis]);
    };
    for (size_t k = 0; k < 8; ++k) {
      const float apart_m = larger(larger(gap_m(0, x_[k]), gap_m(1, y_[k])),
                                   larger(gap_m(2, z_[k]), std::sqrt(squared_distance(k, middle)) - radius_m));
      const float lit = shadow.distance_to(x_[k], y_[k], z_[k]) * per_m_[k] * (1 / usual_penumbra);
      sights_[k] = smaller(sights_[k], larger(apart_m * (1 / harmless_m), lit));
    }
  }

  [[nodiscard]] const std::array<float, 8>& sights() const { return sights_; }

 private:
  [[nodiscard]] float squared_distance(size_t k, Vec3 point) const {
    const float along = (point.x * x_[k] + point.y * y_[k] + point.z * z_[k]) * per_m_[k] * per_m_[k];
    const float share = smaller(larger(along, 0), 1);
    const Vec3 way(point.x - share * x_[k], point.y - share * y_[k], point.z - share * z_[k]);
    return way.x * way.x + way.y * way.y + way.z * way.z;
  }

  std::array<float, 8> x_;
  std::array<float, 8> y_;
  std::array<float, 8> z_;
  std::array<float, 8> per_m_{};
  std::array<float, 8> sights_{};
};

}  // namespace

float sight_of(const Geometry& geometry, Vec3 from, Vec3 target, float penumbra) {
  const Vec3 way = target - from;
  const float length_m = glm::length(way);
  if (length_m < 1e-4F) return 1;
  const Vec3 ahead = way / length_m;
  const Vec3 aside = unit_or(glm::cross(ahead, world_up), {1, 0, 0});
  const glm::mat3 to_line = glm::transpose(glm::mat3(ahead, aside, glm::cross(ahead, aside)));
  const glm::mat3 to_line_sizes(glm::abs(to_line[0]), glm::abs(to_line[1]), glm::abs(to_line[2]));
  const Box in_line_axes{Vec3(0), {length_m, 0, 0}};
  const Box in_world{glm::min(from, target), glm::max(from, target)};

  float sight = 1;
  geometry.search(
      [&](const Box& box) {
        if (gap_between(box, in_world) >= sight * harmless_m) return false;
        const Vec3 middle = to_line * (box.center() - from);
        const Vec3 reach = to_line_sizes * (box.size() / 2.0F);
        return gap_between({middle - reach, middle + reach}, in_line_axes) < sight * harmless_m;
      },
      [&](const Triangle& triangle) {
        const Triangle near{triangle[0] - from, triangle[1] - from, triangle[2] - from};
        const Box turned = bounds_of({to_line * near[0], to_line * near[1], to_line * near[2]});
        const float apart =
            std::max(gap_between(bounds_of(triangle), in_world), gap_between(turned, in_line_axes)) / harmless_m;
        if (apart >= sight) return false;
        const float lit = Shadow(near[0], near[1], near[2]).distance_to(way.x, way.y, way.z) / (penumbra * length_m);
        sight = std::min(sight, std::max(apart, lit));
        return sight <= faintest_sight;
      });
  return without_faintest(sight);
}

std::array<float, 8> sight_of_corners(const Geometry& geometry, Vec3 from, const Box& cell) {
  CornerLines lines({cell.min - from, cell.max - from});
  const Box reach = cell.grown(harmless_m);
  geometry.search(
      [&](const Box& box) {
        return box.overlaps(reach) && lines.passes_near({box.min - from, box.max - from});
      },
      [&](const Triangle& triangle) {
        if (bounds_of(triangle).overlaps(reach))
          lines.shade({triangle[0] - from, triangle[1] - from, triangle[2] - from});
        return false;
      });
  std::array<float, 8> sights = lines.sights();
  for (float& sight : sights) sight = without_faintest(sight);
  return sights;
}

}  // namespace earshot
