#pragma once

#include <atomic>
#include <mutex>
#include <optional>
#include <span>
#include <vector>

#include "core/runtime/geometry/box_tree_plan.h"
#include "core/runtime/geometry/geometry_tile.h"

namespace earshot {

struct Hit {
  Vec3 position;
  Vec3 normal;  ///< The normal of the triangle's front face, whichever side was hit.
};

/// A point at which a line passes through a triangle.
struct TriangleCrossing {
  Hit hit;
  uint32_t triangle = 0;  ///< The triangle's number, counted through all the tiles in order.
};

/// A level's triangles, indexed for ray casts. Both sides of a triangle block a ray. Any number of threads may share
/// one Geometry.
class Geometry {
 public:
  explicit Geometry(std::span<const Triangle> triangles) : Geometry(triangles, TrianglePlan::of(triangles)) {}
  /// The triangles are numbered in the plan's order.
  Geometry(std::span<const Triangle> triangles, const TrianglePlan& plan, const ForEach& for_each = for_each_in_turn);
  explicit Geometry(std::vector<GeometryTile> tiles);
  /// Makes a geometry that calls `read_tile` when it first needs a tile. Any method may then throw what that throws.
  Geometry(std::span<const GeometryTile::Outline> outlines, std::function<GeometryTile(size_t)> read_tile);

  [[nodiscard]] bool is_clear(Vec3 from, Vec3 to) const;
  [[nodiscard]] std::optional<Hit> first_hit(Vec3 from, Vec3 to) const;
  /// Returns every crossing between the two points, starting with the nearest to `from`.
  [[nodiscard]] std::vector<TriangleCrossing> crossings(Vec3 from, Vec3 to) const;

  /// Returns whether any triangle's bounds overlap the box. If not, the box is certain to be empty.
  [[nodiscard]] bool may_touch(const Box& box) const;

  /// Visits every triangle whose bounds overlap the box.
  template <typename Visit>
  void for_each_near(const Box& box, const Visit& visit) const {
    search([&](const Box& bounds) { return bounds.overlaps(box); },
           [&](const Triangle& triangle) {
             if (bounds_of(triangle).overlaps(box)) visit(triangle);
             return false;
           });
  }

  [[nodiscard]] size_t triangle_count() const { return tile_starts_.back(); }
  [[nodiscard]] Box bounds() const { return tree_.bounds(); }
  [[nodiscard]] size_t tile_count() const { return tiles_.size(); }
  [[nodiscard]] const GeometryTile& tile(size_t number) const {
    if (!tiles_[number].is_read.load(std::memory_order_acquire)) [[unlikely]]
      read_tile(number);
    return tiles_[number].tile;
  }

  /// Calls `visit(tile, number)` for each tile whose bounds overlap the box, with the number of its first triangle.
  template <typename Visit>
  void for_each_tile(const Box& box, const Visit& visit) const {
    tree_.search([&](const Box& bounds) { return bounds.overlaps(box); },
                 [&](uint32_t place) {
                   visit(tile(tile_order_[place]), tile_starts_[tile_order_[place]]);
                   return false;
                 });
  }

  /// Like BoxTree::search(), but calls `visit(triangle)`.
  template <typename Enters, typename Visit>
  bool search(const Enters& enters, const Visit& visit) const {  // NOLINT(modernize-use-nodiscard)
    return tree_.search(enters, [&](uint32_t place) {
      const GeometryTile& entered = tile(tile_order_[place]);
      return entered.tree.search(enters, [&](uint32_t triangle) { return visit(entered.triangles[triangle]); });
    });
  }

  /// Like RayTree::search(), but calls `visit(triangles, number)` with a leaf's triangles and the first one's number.
  template <typename Entered, typename Visit>
  bool search_by_fours(const Entered& entered, const Visit& visit) const {  // NOLINT(modernize-use-nodiscard)
    // Each leaf of the upper tree is one tile.
    return rays_.search(entered, [&](uint32_t place, uint32_t /*count*/) {
      const uint32_t number = tile_order_[place];
      const GeometryTile& reached = tile(number);
      const std::span triangles(reached.triangles);
      return reached.rays.search(entered, [&](uint32_t first, uint32_t count) {
        return visit(triangles.subspan(first, count), tile_starts_[number] + first);
      });
    });
  }

 private:
  template <typename Visit>
  bool search_along(Vec3 from, Vec3 to, const float& end, const Visit& visit) const;  // NOLINT(modernize-use-nodiscard)

  void index_tiles(std::span<const GeometryTile::Outline> outlines);
  void read_tile(size_t number) const;

  struct Slot {
    std::atomic<bool> is_read = false;
    GeometryTile tile;
    std::mutex mutex;
  };

  mutable std::vector<Slot> tiles_;
  std::function<GeometryTile(size_t)> read_tile_;
  std::vector<uint32_t> tile_order_;
  std::vector<uint32_t> tile_starts_{0};  ///< The number of each tile's first triangle, and then the total.
  BoxTree tree_;
  RayTree rays_;
};

}  // namespace earshot
