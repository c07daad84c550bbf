#pragma once

#include <array>
#include <bit>
#include <vector>

#include "core/base/float4.h"
#include "core/runtime/geometry/box_tree.h"

namespace earshot {

/// A BoxTree converted to four children per node, so that SIMD can test four boxes at once.
class RayTree {
 public:
  RayTree() = default;
  explicit RayTree(const BoxTree& tree);

  /// The minimum and the maximum of four boxes on each axis. A lane without a box has its minimum above its maximum.
  using Boxes = std::array<std::array<Float4, 2>, 3>;

  /// Descends into the boxes for which `entered(boxes)` returns a bit, and calls `visit(first_item, count)` for each
  /// leaf that it reaches. Stops and returns true as soon as `visit` returns true.
  template <typename Entered, typename Visit>
  bool search(const Entered& entered, const Visit& visit) const {  // NOLINT(modernize-use-nodiscard)
    if (nodes_.empty()) return false;
    std::array<uint32_t, 3 * BoxTree::max_depth + 4> waiting;
    waiting[0] = 0;
    for (size_t count = 1; count > 0;) {
      const Node& node = nodes_[waiting[--count]];
      for (unsigned lanes = entered(node.sides); lanes != 0; lanes &= lanes - 1) {
        const auto [first, item_count] = node.children[std::countr_zero(lanes)];
        if (item_count == 0) {
          waiting[count++] = first;
        } else if (visit(first, item_count)) {
          return true;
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
    Boxes sides{};
    std::array<Child, 4> children{};
  };

  uint32_t add_node(const BoxTree& tree, uint32_t top);

  std::vector<Node> nodes_;
};

/// A line segment, prepared for box tests. Positions along it are fractions of its length, from 0 to 1.
class BoxRay {
 public:
  BoxRay(Vec3 from, Vec3 to) {
    for (int axis = 0; axis < 3; ++axis) {
      // Avoid a span of 0. Its infinite inverse would give NaN for a segment that starts on a box's face.
      const float span = std::abs(to[axis] - from[axis]) > 1e-15F ? to[axis] - from[axis] : 1e-20F;
      start_[axis] = all4(from[axis]);
      inverse_[axis] = all4(1 / span);
      near_side_[axis] = span < 0 ? 1 : 0;
    }
  }

  /// Returns a bit for each box that the segment enters before the position `end`.
  [[nodiscard]] unsigned entered(const RayTree::Boxes& boxes, float end) const {
    Float4 enters = all4(0);
    Float4 leaves = all4(end);
    for (size_t axis = 0; axis < 3; ++axis) {
      const size_t side = near_side_[axis];
      enters = larger(enters, (boxes[axis][side] - start_[axis]) * inverse_[axis]);
      leaves = smaller(leaves, (boxes[axis][1 - side] - start_[axis]) * inverse_[axis]);
    }
    return lanes_at_most(enters, leaves);
  }

 private:
  std::array<Float4, 3> start_{};
  std::array<Float4, 3> inverse_{};
  std::array<size_t, 3> near_side_{};
};

}  // namespace earshot
