#include "core/runtime/paths/taut_path.h"

#include <algorithm>

#include "core/base/float4.h"

namespace earshot {
namespace {

/// A path keeps this distance from the level's edges, so that rays along the path hit nothing.
constexpr float edge_clearance_m = 0.01F;
constexpr size_t most_bends = 128;
/// Tightening stops when it shortens the path by less than this share, which is not worth the rays it costs.
constexpr float least_gain = 0.004F;

/// A point at which an edge of the level crosses the plane of a Sweep.
struct EdgeCrossing {
  Vec2 place;
  Vec3 edge_from;
  Vec3 edge_to;
};

/// The points whose dot product with a normal is at least some number, with 1 mm to spare.
class HalfSpace {
 public:
  HalfSpace() = default;
  HalfSpace(Vec3 normal, float least)
      : least_(all4(least - 1e-3F * (std::abs(normal.x) + std::abs(normal.y) + std::abs(normal.z)))) {
    for (int axis = 0; axis < 3; ++axis) {
      normal_[axis] = all4(normal[axis]);
      deepest_side_[axis] = normal[axis] > 0 ? 1 : 0;
    }
  }

  /// Returns a bit for each box that reaches into the half space.
  [[nodiscard]] unsigned touched(const RayTree::Boxes& boxes) const {
    return lanes_at_most(least_, normal_[0] * boxes[0][deepest_side_[0]] + normal_[1] * boxes[1][deepest_side_[1]] +
                                     normal_[2] * boxes[2][deepest_side_[2]]);
  }

 private:
  std::array<Float4, 3> normal_{};
  std::array<size_t, 3> deepest_side_{};
  Float4 least_;
};

/// The triangle that a path sweeps as one bend is pulled straight. X runs along the straight line, and Y to the bend.
class Sweep {
 public:
  Sweep(Vec3 from, Vec3 via, Vec3 to)
      : origin_(from), bounds_(bounds_of({from, via, to}).grown(1e-3F)), end_(glm::distance(from, to), 0) {
    axes_[0] = unit_or(to - from, Vec3(0));
    axes_[1] = unit_or(via - from - axes_[0] * glm::dot(via - from, axes_[0]), Vec3(0));
    axes_[2] = glm::cross(axes_[0], axes_[1]);
    const Vec2 peak((via - from) * axes_);
    is_flat_ = std::min(peak.y, end_.x) < 1e-3F;
    const Vec3 first_side = direction_of({peak.y, -peak.x});
    const Vec3 second_side = direction_of({-peak.y, peak.x - end_.x});
    for (int axis = 0; axis < 3; ++axis) {
      normals_[axis] = Float4{axes_[1][axis], first_side[axis], second_side[axis], axes_[2][axis]};
    }
    least_ = Float4{0, 0, -peak.y * end_.x, 0};
    half_spaces_ = {HalfSpace(axes_[1], 0), HalfSpace(first_side, 0), HalfSpace(second_side, least_[2]),
                    HalfSpace(axes_[2], 0), HalfSpace(-axes_[2], 0)};
  }

  [[nodiscard]] Vec2 end() const { return end_; }
  [[nodiscard]] Vec3 direction_of(Vec2 way) const { return axes_ * Vec3(way, 0); }
  [[nodiscard]] Vec3 position_of(Vec2 place) const { return origin_ + direction_of(place); }

  [[nodiscard]] std::vector<EdgeCrossing> edge_crossings(const Geometry& geometry) const {
    std::vector<EdgeCrossing> found;
    if (is_flat_) return found;
    geometry.search_by_fours([&](const RayTree::Boxes& boxes) { return touched(boxes); },
                             [&](std::span<const Triangle> triangles, uint32_t /*number*/) {
                               for (const Triangle& triangle : triangles) add_edge_crossings(triangle, found);
                               return false;
                             });
    return found;
  }

 private:
  static Float4 dots(const std::array<Float4, 3>& normals, Vec3 vector) {
    return normals[0] * vector.x + normals[1] * vector.y + normals[2] * vector.z;
  }
  /// Returns how far a point is inside each of the triangle's three sides, and how far it is above the plane.
  [[nodiscard]] Float4 depths_of(Vec3 point) const { return dots(normals_, point - origin_) - least_; }

  [[nodiscard]] unsigned touched(const RayTree::Boxes& boxes) const {
    unsigned lanes = 0xF;
    RayTree::Boxes from_origin;
    for (int axis = 0; axis < 3; ++axis) {
      const auto& [least, most] = boxes[axis];
      lanes &= lanes_at_most(larger(least, all4(bounds_.min[axis])), smaller(most, all4(bounds_.max[axis])));
      from_origin[axis] = {least - origin_[axis], most - origin_[axis]};
    }
    for (const HalfSpace& half_space : half_spaces_) lanes &= half_space.touched(from_origin);
    return lanes;
  }

  void add_edge_crossings(const Triangle& triangle, std::vector<EdgeCrossing>& found) const {
    const std::array depths{depths_of(triangle[0]), depths_of(triangle[1]), depths_of(triangle[2])};
    if ((lanes_at_most(larger(depths[0], larger(depths[1], depths[2])), all4(0))) != 0) return;
    for (size_t from = 0; from < 3; ++from) {
      const size_t to = (from + 1) % 3;
      if ((depths[from][3] > 0) == (depths[to][3] > 0)) continue;
      const float along = depths[from][3] / (depths[from][3] - depths[to][3]);
      if ((lanes_at_most(depths[from] + along * (depths[to] - depths[from]), all4(0)) & 7U) != 0) continue;
      found.push_back(
          {Vec2((glm::mix(triangle[from], triangle[to], along) - origin_) * axes_), triangle[from], triangle[to]});
    }
  }

  Vec3 origin_;
  Box bounds_;
  Vec2 end_;
  glm::mat3 axes_{0};
  std::array<Float4, 3> normals_{};
  std::array<HalfSpace, 5> half_spaces_{};  ///< Inside the three sides, and above and below the plane.
  Float4 least_;
  bool is_flat_ = false;
};

/// Returns the bends of the shortest path around all the geometry inside the sweep, which is its convex hull.
Bends hull_in(const Sweep& sweep, const Geometry& geometry) {
  const std::vector<EdgeCrossing> edge_crossings = sweep.edge_crossings(geometry);
  Bends bends;
  Vec2 at(0);
  while (bends.size() < most_bends) {
    // The next bend is the crossing furthest to the left of the line to the end. Of collinear crossings, the most
    // distant is taken.
    const EdgeCrossing* next = nullptr;
    Vec2 leg = sweep.end() - at;
    for (const EdgeCrossing& other : edge_crossings) {
      const Vec2 way = other.place - at;
      const float left_m = (leg.x * way.y - leg.y * way.x) / glm::length(leg);
      const bool is_beyond = left_m > -1e-4F && glm::dot(way - leg, leg) > 0;
      if (glm::dot(way, way) < 1e-6F || (left_m <= 1e-4F && !is_beyond)) continue;
      next = &other;
      leg = way;
    }
    const Vec3 heading = unit_or(sweep.direction_of(leg), Vec3(0));
    if (!bends.empty()) {
      Bend& last = bends.back();
      last.outward = unit_or(last.outward - heading, Vec3(0));
      last.position += edge_clearance_m * last.outward;
    }
    if (next == nullptr) break;
    at = next->place;
    const Vec3 position = sweep.position_of(at);
    const auto room_to = [&](Vec3 end) { return std::max(glm::distance(position, end) - 3 * edge_clearance_m, 0.0F); };
    bends.push_back({position, unit_or(next->edge_to - next->edge_from, Vec3(0)), room_to(next->edge_from),
                     room_to(next->edge_to), heading});
  }
  return bends;
}

bool has_clear_legs(const Airways& airways, std::span<const Bend> path) {
  return std::ranges::adjacent_find(path, [&](const Bend& from, const Bend& to) {
           return !airways.is_clear(from.position, to.position);
         }) == path.end();
}

/// Replaces one bend with the bends around whatever the straightened path would hit, and returns their number. Keeps
/// the bend and returns 1 if the new path would be blocked.
size_t release(const Airways& airways, Bends& path, size_t bend) {
  const Vec3 from = path[bend - 1].position;
  const Vec3 to = path[bend + 1].position;
  Bends hull;
  if (!airways.is_clear(from, to)) {
    hull = hull_in(Sweep(from, path[bend].position, to), airways.geometry());
    if (hull.empty() || path.size() + hull.size() > most_bends || !airways.is_clear(from, hull.front().position) ||
        !has_clear_legs(airways, hull) || !airways.is_clear(hull.back().position, to)) {
      return 1;
    }
  }
  path.insert(path.erase(path.begin() + bend), hull.begin(), hull.end());
  return hull.size();
}

/// Slides the bends one step along their edges toward the shortest path. Each segment pulls like a spring with a force
/// of 1 at its present length. All bends are solved together, because bends that are close to each other would
/// otherwise hold each other back.
void slide_once(Bends& path, bool stays_on_edges, std::span<Vec3> free_along) {
  std::array<float, most_bends> coupling;
  std::array<float, most_bends> shifts_m;
  coupling[0] = shifts_m[0] = shifts_m[path.size() - 1] = 0;
  const auto stiffness = [&](size_t leg) {
    return 1 / std::max(glm::distance(path[leg].position, path[leg + 1].position), 1e-3F);
  };
  for (size_t bend = 1; bend + 1 < path.size(); ++bend) {
    const float before = stiffness(bend - 1);
    const float after = stiffness(bend);
    const Vec3 along = free_along[bend];
    const Vec3 pull = before * (path[bend - 1].position - path[bend].position) +
                      after * (path[bend + 1].position - path[bend].position);
    const float with_previous = before * glm::dot(along, free_along[bend - 1]);
    const float pivot = before + after - with_previous * coupling[bend - 1];
    coupling[bend] = after * glm::dot(along, free_along[bend + 1]) / pivot;
    shifts_m[bend] = (glm::dot(along, pull) + with_previous * shifts_m[bend - 1]) / pivot;
  }
  for (size_t number = path.size() - 2; number > 0; --number) {
    Bend& bend = path[number];
    const float wanted_m = shifts_m[number] + coupling[number] * shifts_m[number + 1];
    shifts_m[number] = stays_on_edges ? std::clamp(wanted_m, -bend.behind_m, bend.ahead_m) : wanted_m;
    if (shifts_m[number] != wanted_m) free_along[number] = Vec3(0);
    bend.position += shifts_m[number] * bend.along;
    bend.behind_m = std::max(bend.behind_m + shifts_m[number], 0.0F);
    bend.ahead_m = std::max(bend.ahead_m - shifts_m[number], 0.0F);
  }
}

void slide(Bends& path, bool stays_on_edges) {
  if (path.size() > most_bends) return;
  std::array<Vec3, most_bends> free_along;
  std::ranges::transform(path, free_along.begin(), &Bend::along);
  for (int step = 0; step < 3; ++step) slide_once(path, stays_on_edges, free_along);
}

/// Slides the inner bends of `part` as far as its segments stay unobstructed. Where a bend is blocked, its edge is
/// treated as ending there.
void slide_until_blocked(const Airways& airways, std::span<Bend> part) {
  Bends slid(part.begin(), part.end());
  slid.front().along = slid.back().along = Vec3(0);
  slide(slid, true);
  if (length_of(part) - length_of(slid) < 0.02F) return;
  if (!has_clear_legs(airways, slid)) {
    const Bends wanted = slid;
    const auto slide_to = [&](float share) {
      for (size_t number = 1; number + 1 < part.size(); ++number) {
        const Bend& start = part[number];
        const float shift_m = glm::dot(wanted[number].position - start.position, start.along);
        slid[number] = {start.position + share * shift_m * start.along, start.along,
                        shift_m < 0 ? 0 : start.behind_m + share * shift_m,
                        shift_m > 0 ? 0 : start.ahead_m - share * shift_m, start.outward};
      }
    };
    float open = 0;
    for (float step = 0.5F; step * glm::distance(part[1].position, wanted[1].position) > 0.04F; step /= 2) {
      slide_to(open + step);
      if (has_clear_legs(airways, slid)) open += step;
    }
    slide_to(open);
  }
  std::copy(slid.begin() + 1, slid.end() - 1, part.begin() + 1);
}

/// Slides the bends one at a time, except that bends close together, as on the two edges of a jamb, slide as a group.
void slide_each(const Airways& airways, Bends& path) {
  constexpr float close_m = 0.6F;
  for (size_t first = 1; first + 1 < path.size();) {
    size_t end = first + 1;
    while (end + 1 < path.size() && glm::distance(path[end - 1].position, path[end].position) < close_m) ++end;
    slide_until_blocked(airways, std::span(path).subspan(first - 1, end - first + 2));
    first = end;
  }
}

/// Slides the bends as far as the path stays unobstructed. An edge often continues in the next triangle, so sliding
/// past the edges' ends is tried first. An edge may also end early inside other geometry, so the last resort is
/// slide_each().
void slide_where_clear(const Airways& airways, Bends& path) {
  Bends slid;
  for (const bool stays_on_edges : {false, true}) {
    slid = path;
    slide(slid, stays_on_edges);
    if (length_of(slid) > length_of(path) - 1e-3F) return;
    if (has_clear_legs(airways, slid)) {
      path = slid;
      return;
    }
  }
  slide_each(airways, path);
}

/// Returns whether the path pulls a bend away from its edge, or the bend rests on no edge.
bool is_slack(const Bends& path, size_t number) {
  const Bend& bend = path[number];
  const Vec3 pull = unit_or(path[number - 1].position - bend.position, Vec3(0)) +
                    unit_or(path[number + 1].position - bend.position, Vec3(0));
  return glm::dot(pull - bend.along * glm::dot(pull, bend.along), bend.outward) >= 0;
}

}  // namespace

float length_of(std::span<const Bend> path) {
  float length_m = 0;
  for (size_t end = 1; end < path.size(); ++end) length_m += glm::distance(path[end - 1].position, path[end].position);
  return length_m;
}

void pull_taut(const Airways& airways, Bends& path) {
  constexpr int most_rounds = 6;

  for (int round = 0; round < most_rounds && path.size() > 2; ++round) {
    const float before_m = length_of(path);
    for (size_t bend = 1; bend + 1 < path.size();) bend += release(airways, path, bend);
    slide_where_clear(airways, path);
    if (length_of(path) > (1 - least_gain) * before_m) break;
  }
}

void pull_ends_taut(const Airways& airways, Bends& path) {
  for (int round = 0; round < 3; ++round) {
    const float before_m = length_of(path);
    for (size_t bend = 1; bend + 1 < path.size();) bend += is_slack(path, bend) ? release(airways, path, bend) : 1;
    if (length_of(path) == before_m) break;
  }
  Bends slid = path;
  slide(slid, true);
  if (length_of(slid) > (1 - least_gain) * length_of(path)) return;
  if (has_clear_legs(airways, slid)) {
    path = std::move(slid);
  } else {
    slide_each(airways, path);
  }
}

}  // namespace earshot
