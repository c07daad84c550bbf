#pragma once

#include <array>
#include <bit>
#include <vector>

#include "core/base/float4.h"
#include "core/runtime/geometry/box_tree.h"

namespace earshot {

/// A BoxTree converted to four children per node, so that SIMD can test a segment against four boxes at once.
class RayTree {
 public:
  RayTree() = default;
  explicit RayTree(const BoxTree& tree);

  /// A line segment, prepared for box tests. Positions along it are fractions of its length, from 0 to 1.
  class Segment {
   public:
    Segment(Vec3 from, Vec3 to);

   private:
    friend RayTree;
    std::array<Float4, 3> start_{};
    std::array<Float4, 3> inverse_{};
    std::array<size_t, 3> near_side_{};
  };

  /// Calls `visit(item)` for the items of every leaf that the segment enters before the position `end`. `visit` may
  /// lower `end` to prune the search. Stops and returns true as soon as `visit` returns true.
  template <typename Visit>
  bool search(const Segment& segment, const float& end, const Visit& visit) const {  // NOLINT(modernize-use-nodiscard)
    if (nodes_.empty()) return false;
    std::array<uint32_t, 3 * BoxTree::max_depth + 4> waiting;
    waiting[0] = 0;
    for (size_t count = 1; count > 0;) {
      const Node& node = nodes_[waiting[--count]];
      Float4 enters = all4(0);
      Float4 leaves = all4(end);
      for (size_t axis = 0; axis < 3; ++axis) {
        const size_t side = segment.near_side_[axis];
        enters = larger(enters, (node.sides[axis][side] - segment.start_[axis]) * segment.inverse_[axis]);
        leaves = smaller(leaves, (node.sides[axis][1 - side] - segment.start_[axis]) * segment.inverse_[axis]);
      }
      for (unsigned lanes = lanes_at_most(enters, leaves); lanes != 0; lanes &= lanes - 1) {
        const auto [first, item_count] = node.children[std::countr_zero(lanes)];
        if (item_count == 0) waiting[count++] = first;
        for (uint32_t item = first; item < first + item_count; ++item) {
          if (visit(item)) return true;
        }
      }
    }
    return false;
  }

 private:
  struct Child {
    uint32_t first = 0;  ///< A leaf's first item, or the index of a node if `item_count` is 0.
    uint32_t item_count = 0;
  };
  struct Node {
    std::array<std::array<Float4, 2>, 3> sides{};  ///< The children's minimum and maximum on each axis.
    std::array<Child, 4> children{};
  };

  uint32_t add_node(const BoxTree& tree, uint32_t top);

  std::vector<Node> nodes_;
};

}  // namespace earshot
