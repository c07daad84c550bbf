// Bakes store a hash of the level's triangles. Quads and convex polygons must therefore keep exactly the triangles, and
// the order of corners, that they have here. Any other choice would make released bakes stale.
#include "core/level/triangulation.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>
#include <set>

namespace earshot {
namespace {

/// Returns twice the triangle's area, which is positive if its corners run anticlockwise.
double turn_of(glm::dvec2 a, glm::dvec2 b, glm::dvec2 c) {
  return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

bool is_left_of(glm::dvec2 one, glm::dvec2 other) {
  return std::pair(one.x, one.y) < std::pair(other.x, other.y);
}

/// Drops the axis that the polygon faces most, so that the polygon runs anticlockwise. No coordinate is rounded.
std::vector<glm::dvec2> flattened(std::span<const Vec3> corners) {
  const glm::dvec3 first(corners[0]);
  glm::dvec3 normal(0);
  glm::dvec3 extent(0);
  for (size_t corner = 2; corner < corners.size(); ++corner) {
    const glm::dvec3 area = glm::cross(glm::dvec3(corners[corner - 1]) - first, glm::dvec3(corners[corner]) - first);
    normal += area;
    extent += glm::abs(area);
  }
  // The lobes of a polygon that touches itself can cancel in the normal.
  const glm::dvec3 size = glm::length(normal) > 1e-3 * glm::length(extent) ? glm::abs(normal) : extent;
  const int axis = std::ranges::max({0, 1, 2}, {}, [&](int one) { return size[one]; });
  std::vector<glm::dvec2> points(corners.size());
  std::ranges::transform(corners, points.begin(), [&](Vec3 corner) {
    return glm::dvec2(corner[(axis + 1) % 3], normal[axis] < 0 ? -corner[(axis + 2) % 3] : corner[(axis + 2) % 3]);
  });
  return points;
}

double turn_at(std::span<const glm::dvec2> points, size_t corner) {
  return turn_of(points[(corner + points.size() - 1) % points.size()], points[corner],
                 points[(corner + 1) % points.size()]);
}

/// Splits a quad, which need not be flat, along the diagonal from its concave corner, or else from its first corner.
Triangulation split_quad(std::span<const Vec3> corners) {
  const auto toward = [&](uint32_t from, uint32_t steps) { return corners[(from + steps) % 4] - corners[from % 4]; };
  const auto is_concave = [&](uint32_t corner) {
    const Vec3 diagonal = glm::normalize(toward(corner, 2));
    return std::acos(glm::dot(glm::normalize(toward(corner, 3)), diagonal)) +
               std::acos(glm::dot(glm::normalize(toward(corner, 1)), diagonal)) >
           std::numbers::pi_v<float>;
  };
  // Returns 1 if the two triangles face the same way, and -1 if one is folded back over the other.
  const auto flatness = [&](uint32_t start) {
    return glm::dot(unit_or(glm::cross(toward(start, 1), toward(start, 2)), Vec3(0)),
                    unit_or(glm::cross(toward(start, 2), toward(start, 3)), Vec3(0)));
  };
  uint32_t start = 0;
  while (start < 4 && !is_concave(start)) ++start;
  start %= 4;
  // The angles also make the sharp neighbour of a concave corner look concave.
  if (flatness(start) < -0.5F && flatness(start + 1) > flatness(start)) start = (start + 1) % 4;
  return {{{start, (start + 1) % 4, (start + 2) % 4}, {start, (start + 2) % 4, (start + 3) % 4}},
          flatness(start) < -0.999F};
}

bool is_strictly_convex(std::span<const glm::dvec2> points) {
  int leftmost_corners = 0;
  for (size_t corner = 0; corner < points.size(); ++corner) {
    if (turn_at(points, corner) <= 0) return false;
    leftmost_corners +=
        static_cast<int>(is_left_of(points[corner], points[(corner + 1) % points.size()]) &&
                         is_left_of(points[corner], points[(corner + points.size() - 1) % points.size()]));
  }
  return leftmost_corners == 1;
}

/// Splits a convex polygon into a fan around its last corner. No triangle starts with the same corner as the one
/// before.
Triangulation split_convex(uint32_t count) {
  Triangulation fan;
  for (uint32_t corner = 0; corner + 2 < count; ++corner) {
    std::array triangle{count - 1, corner, corner + 1};
    if (corner + 3 == count) triangle = {corner, corner + 1, count - 1};
    if (corner > 0 && triangle[0] == fan.triangles.back()[0]) std::ranges::rotate(triangle, triangle.begin() + 2);
    fan.triangles.push_back(triangle);
  }
  return fan;
}

/// Triangulates any polygon with a line that sweeps over its corners from left to right. The edges that the line meets
/// divide it into gaps, and every second gap is inside the polygon.
class PlaneSweep {
 public:
  explicit PlaneSweep(std::span<const glm::dvec2> corners) {
    std::vector<uint32_t> order(corners.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, is_left_of, [&](uint32_t corner) { return corners[corner]; });
    std::vector<uint32_t> stop_of(corners.size());
    for (const uint32_t corner : order) {
      if (stops_.empty() || stops_.back().point != corners[corner]) stops_.push_back({corners[corner], corner});
      stop_of[corner] = static_cast<uint32_t>(stops_.size() - 1);
      tolerance_ = std::max(tolerance_, 1e-4 * glm::distance(corners[corner], corners[0]));
    }
    std::set<std::pair<uint32_t, uint32_t>> travelled;
    for (size_t corner = 0; corner < corners.size(); ++corner) {
      const uint32_t next = stop_of[(corner + 1) % corners.size()];
      const auto [from, to] = std::minmax(stop_of[corner], next);
      result_.has_crossing_edges |= from != to && !travelled.emplace(stop_of[corner], next).second;
      // An edge that is listed twice only leads to a hole or along a spike, so the two copies cancel.
      if (from != to && std::erase(stops_[from].edges_to, to) == 0) stops_[from].edges_to.push_back(to);
    }
  }

  Triangulation run() && {
    for (uint32_t stop = 0; stop < stops_.size(); ++stop) pass(stop);
    return std::move(result_);
  }

 private:
  /// A distinct point, and the edges that lead from it to later stops.
  struct Stop {
    glm::dvec2 point;
    uint32_t corner;
    std::vector<uint32_t> edges_to;
  };
  struct Edge {
    uint32_t from;
    uint32_t to;
  };
  /// The left border of what is not yet triangulated in one gap, from its lower edge to its upper edge.
  using Front = std::vector<uint32_t>;

  [[nodiscard]] double turn(uint32_t a, uint32_t b, uint32_t c) const {
    return turn_of(stops_[a].point, stops_[b].point, stops_[c].point);
  }

  /// Adds the triangles between `stop` and the part of the front that it sees. Returns the fronts that are left below
  /// and above the stop. A side whose edge ends at the stop is closed, and all of that side is triangulated.
  std::array<Front, 2> fan_out(const Front& front, uint32_t stop, bool closes_below, bool closes_above) {
    const auto add = [&](uint32_t upper, uint32_t lower, bool is_closing) {
      const bool is_seen = turn(upper, lower, stop) > 0;
      if (is_seen) result_.triangles.push_back({stops_[upper].corner, stops_[lower].corner, stops_[stop].corner});
      return is_seen || is_closing;
    };
    auto low = std::ranges::max_element(front);
    auto high = low;
    while (low != front.begin() && add(*low, *(low - 1), closes_below)) --low;
    while (high + 1 != front.end() && add(*(high + 1), *high, closes_above)) ++high;
    std::array fronts{Front(front.begin(), low + 1), Front{stop}};
    fronts[0].push_back(stop);
    fronts[1].insert(fronts[1].end(), high, front.end());
    return fronts;
  }

  /// Returns the range of the met edges that end at `stop` or pass through it. Those that pass are cut there. An edge
  /// that is on the wrong side of the stop, through rounding or because edges cross, is bent to pass through it.
  std::pair<size_t, size_t> cut_edges_at(uint32_t stop) {
    const auto height = [&](const Edge& edge) { return edge.to == stop ? 0 : turn(edge.from, edge.to, stop); };
    size_t first = 0;
    size_t end = edges_.size();
    while (first < end && height(edges_[first]) > 0) ++first;
    while (first < end && height(edges_[end - 1]) < 0) --end;
    for (const Edge& edge : std::span(edges_).subspan(first, end - first)) {
      if (edge.to != stop) stops_[stop].edges_to.push_back(edge.to);
      result_.has_crossing_edges |=
          std::abs(height(edge)) > tolerance_ * glm::distance(stops_[edge.from].point, stops_[edge.to].point);
    }
    return {first, end};
  }

  void pass(uint32_t stop) {
    const auto [first, end] = cut_edges_at(stop);
    std::vector<uint32_t>& leaving = stops_[stop].edges_to;
    if (first == end && leaving.empty()) return;
    Front below{stop};
    Front above{stop};
    for (size_t gap = first | 1; gap <= end; gap += 2) {
      auto [lower, upper] = fan_out(fronts_[gap], stop, gap > first, gap < end);
      if (gap == first) below = std::move(lower);
      if (gap == end) above = std::move(upper);
    }

    std::ranges::sort(leaving, {}, [&](uint32_t to) {
      const glm::dvec2 along = stops_[to].point - stops_[stop].point;
      return std::atan2(along.y, along.x);
    });
    edges_.erase(edges_.begin() + first, edges_.begin() + end);
    fronts_.erase(fronts_.begin() + first + 1, fronts_.begin() + end + 1);
    for (size_t edge = 0; edge < leaving.size(); ++edge) {
      edges_.insert(edges_.begin() + first + edge, {stop, leaving[edge]});
      fronts_.insert(fronts_.begin() + first + edge + 1, edge + 1 == leaving.size() ? above : Front{stop});
    }
    if (leaving.empty()) below.insert(below.end(), above.begin() + 1, above.end());
    fronts_[first] = std::move(below);
  }

  std::vector<Stop> stops_;
  double tolerance_ = 0;
  std::vector<Edge> edges_;       ///< The edges that the line meets, from the bottom up.
  std::vector<Front> fronts_{1};  ///< One for the gap below each edge, and one for the gap above the last.
  Triangulation result_;
};

}  // namespace

Triangulation triangulate(std::span<const Vec3> corners) {
  if (corners.size() < 3) return {};
  if (corners.size() == 3) return {{{0, 1, 2}}};
  if (corners.size() == 4) return split_quad(corners);
  const std::vector<glm::dvec2> points = flattened(corners);
  if (is_strictly_convex(points)) return split_convex(static_cast<uint32_t>(points.size()));
  return PlaneSweep(points).run();
}

}  // namespace earshot
