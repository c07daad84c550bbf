#include "core/runtime/geometry/geometry.h"

#include <algorithm>

namespace earshot {
namespace {

constexpr uint32_t triangles_per_tile = 4096;

/// The parts of a TrianglePlan that make up one tile.
struct TilePlan {
  std::span<const uint32_t> order;
  std::span<const uint32_t> splits;
};

/// Divides the subtree at the start of `splits` into tiles, and consumes its splits.
void plan_tiles(std::span<const uint32_t> order, std::span<const uint32_t>& splits, std::vector<TilePlan>& tiles) {
  if (order.size() > triangles_per_tile) {
    const uint32_t split = splits.front();
    splits = splits.subspan(1);
    plan_tiles(order.first(split), splits, tiles);
    plan_tiles(order.subspan(split), splits, tiles);
    return;
  }
  size_t node_count = 0;
  for (int unvisited = 1; unvisited > 0; ++node_count) unvisited += splits[node_count] > 0 ? 1 : -1;
  if (!order.empty()) tiles.push_back({order, splits.first(node_count)});
  splits = splits.subspan(node_count);
}

std::vector<GeometryTile> split_into_tiles(std::span<const Triangle> triangles, const TrianglePlan& plan,
                                           const ForEach& for_each) {
  std::vector<TilePlan> plans;
  std::span<const uint32_t> unread = plan.splits;
  plan_tiles(plan.order, unread, plans);
  std::vector<GeometryTile> tiles(plans.size());
  for_each(tiles.size(), [&](size_t tile) {
    std::vector<Triangle> picked(plans[tile].order.size());
    std::ranges::transform(plans[tile].order, picked.begin(), [&](uint32_t number) { return triangles[number]; });
    tiles[tile] = GeometryTile::assemble(std::move(picked), plans[tile].splits).value_or(GeometryTile());
  });
  return tiles;
}

/// Four vectors, one in each lane.
using Vec3x4 = std::array<Float4, 3>;

Vec3x4 in_all_lanes(Vec3 vector) {
  return {all4(vector.x), all4(vector.y), all4(vector.z)};
}
Vec3x4 difference4(const Vec3x4& a, const Vec3x4& b) {
  return {a[0] - b[0], a[1] - b[1], a[2] - b[2]};
}
Vec3x4 cross4(const Vec3x4& a, const Vec3x4& b) {
  return {a[1] * b[2] - b[1] * a[2], a[2] * b[0] - b[2] * a[0], a[0] * b[1] - b[0] * a[1]};
}
Float4 dot4(const Vec3x4& a, const Vec3x4& b) {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

/// A line segment. Positions along it are fractions of its length, from 0 to 1.
class Segment {
 public:
  Segment(Vec3 from, Vec3 to) : from_(in_all_lanes(from)), span_(in_all_lanes(to - from)) {}

  struct Crossings {
    unsigned lanes = 0;  ///< A bit for each triangle that is hit.
    Float4 places;
  };

  /// Tests the first four triangles at once, up to the position `end`. This is the Möller-Trumbore test.
  [[nodiscard]] Crossings crossings(std::span<const Triangle> triangles, float end) const {
    // Each triangle is enlarged slightly, so that rounding cannot let a ray through the seam between neighbours.
    constexpr float overlap = 1e-5F;
    static_assert(sizeof(Triangle) == 9 * sizeof(float));
    const size_t count = std::min<size_t>(triangles.size(), 4);
    const auto four_numbers_from = [&](size_t first) {
      const auto of = [&](size_t lane) {
        return Float4::load(reinterpret_cast<const float*>(&triangles[std::min(lane, count - 1)]) + first);
      };
      return transposed({of(0), of(1), of(2), of(3)});
    };
    const std::array<Float4, 4> a = four_numbers_from(0);
    const std::array<Float4, 4> b = four_numbers_from(3);
    const std::array<Float4, 4> c = four_numbers_from(5);
    const Vec3x4 corner{a[0], a[1], a[2]};
    const Vec3x4 edge_u = difference4({b[0], b[1], b[2]}, corner);
    const Vec3x4 edge_v = difference4({c[1], c[2], c[3]}, corner);
    const Vec3x4 across = cross4(span_, edge_v);
    const Float4 determinant = dot4(edge_u, across);
    Vec3x4 offset = difference4(from_, corner);
    for (Float4& coordinate : offset) coordinate = coordinate / determinant;
    const Vec3x4 along = cross4(offset, edge_u);
    const Float4 u = dot4(offset, across);
    const Float4 v = dot4(span_, along);
    const Float4 places = dot4(edge_v, along);
    return {lanes_at_most(all4(1e-20F), larger(determinant, -determinant)) &
                lanes_at_most(all4(-overlap), smaller(u, v)) & lanes_at_most(larger(u, u + v), all4(1 + overlap)) &
                lanes_at_most(all4(0), places) & lanes_at_most(places, all4(end)) & ~(~0U << count),
            places};
  }

 private:
  Vec3x4 from_;
  Vec3x4 span_;
};

}  // namespace

Geometry::Geometry(std::span<const Triangle> triangles, const TrianglePlan& plan, const ForEach& for_each)
    : Geometry(split_into_tiles(triangles, plan, for_each)) {}

Geometry::Geometry(std::vector<GeometryTile> tiles) : tiles_(tiles.size()) {
  std::vector<GeometryTile::Outline> outlines(tiles.size());
  for (size_t number = 0; number < tiles.size(); ++number) {
    outlines[number] = tiles[number].outline();
    tiles_[number].tile = std::move(tiles[number]);
    tiles_[number].is_read = true;
  }
  index_tiles(outlines);
}

Geometry::Geometry(std::span<const GeometryTile::Outline> outlines, std::function<GeometryTile(size_t)> read_tile)
    : tiles_(outlines.size()), read_tile_(std::move(read_tile)) {
  index_tiles(outlines);
}

void Geometry::index_tiles(std::span<const GeometryTile::Outline> outlines) {
  std::vector<Box> boxes;
  for (const auto& [bounds, triangle_count] : outlines) {
    boxes.push_back(bounds);
    tile_starts_.push_back(tile_starts_.back() + triangle_count);
  }
  tree_ = BoxTree::build(boxes, 1, tile_order_);
  rays_ = RayTree(tree_);
}

void Geometry::read_tile(size_t number) const {
  Slot& slot = tiles_[number];
  const std::scoped_lock lock(slot.mutex);
  if (slot.is_read) return;
  slot.tile = read_tile_(number);
  slot.is_read = true;
}

/// Calls `visit(triangle, number, place)` for each triangle that the segment hits up to the position `end`, which
/// `visit` may lower. Stops and returns true as soon as `visit` returns true.
template <typename Visit>
bool Geometry::search_along(Vec3 from, Vec3 to, const float& end, const Visit& visit) const {
  const BoxRay ray(from, to);
  const Segment segment(from, to);
  return search_by_fours([&](const RayTree::Boxes& boxes) { return ray.entered(boxes, end); },
                         [&](std::span<const Triangle> triangles, uint32_t number) {
                           for (uint32_t first = 0; first < triangles.size(); first += 4) {
                             const auto [hit_lanes, places] = segment.crossings(triangles.subspan(first), end);
                             for (unsigned lanes = hit_lanes; lanes != 0; lanes &= lanes - 1) {
                               const auto lane = static_cast<uint32_t>(std::countr_zero(lanes));
                               if (visit(triangles[first + lane], number + first + lane, places[lane])) return true;
                             }
                           }
                           return false;
                         });
}

bool Geometry::is_clear(Vec3 from, Vec3 to) const {
  return !search_along(from, to, 1,
                       [](const Triangle& /*triangle*/, uint32_t /*number*/, float /*place*/) { return true; });
}

std::optional<Hit> Geometry::first_hit(Vec3 from, Vec3 to) const {
  float nearest = 1;
  const Triangle* hit = nullptr;
  search_along(from, to, nearest, [&](const Triangle& triangle, uint32_t /*number*/, float place) {
    if (place <= nearest) {
      nearest = place;
      hit = &triangle;
    }
    return false;
  });
  if (hit == nullptr) return std::nullopt;
  return Hit{glm::mix(from, to, nearest), unit_or(area_vector(*hit), world_up)};
}

std::vector<TriangleCrossing> Geometry::crossings(Vec3 from, Vec3 to) const {
  std::vector<TriangleCrossing> found;
  search_along(from, to, 1, [&](const Triangle& triangle, uint32_t number, float place) {
    found.push_back({{glm::mix(from, to, place), unit_or(area_vector(triangle), world_up)}, number});
    return false;
  });
  std::ranges::sort(found, {}, [&](const TriangleCrossing& one) { return glm::distance(from, one.hit.position); });
  return found;
}

bool Geometry::may_touch(const Box& box) const {
  return search([&](const Box& bounds) { return bounds.overlaps(box); },
                [&](const Triangle& triangle) { return bounds_of(triangle).overlaps(box); });
}

}  // namespace earshot
