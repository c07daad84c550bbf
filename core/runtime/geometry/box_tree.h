#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "core/base/space.h"

namespace earshot {

/// A bounding volume hierarchy over items that are stored in leaf order. Its shape is given by a depth-first list of
/// splits. Each split is the number of items in a node's first child, or 0 for a leaf. A file needs to store only that
/// list, because the bounds can be recomputed.
class BoxTree {
 public:
  static constexpr int max_depth = 72;

  /// Rebuilds a tree from its splits. Returns nothing if `splits` does not describe a tree over that many boxes.
  static std::optional<BoxTree> assemble(std::span<const Box> ordered_boxes, std::span<const uint32_t> splits);

  /// Builds a tree as plan_box_tree() describes. `order` receives the indices of the boxes in leaf order.
  static BoxTree build(std::span<const Box> boxes, uint32_t leaf_size, std::vector<uint32_t>& order);

  [[nodiscard]] Box bounds() const { return nodes_.empty() ? Box{} : nodes_[0].bounds; }
  [[nodiscard]] std::vector<uint32_t> splits() const;

  /// Descends into each node for which `enters(bounds)` is true, and calls `visit(item)` for the items of the leaves
  /// that it reaches. Stops and returns true as soon as `visit` returns true.
  template <typename Enters, typename Visit>
  bool search(const Enters& enters, const Visit& visit) const {  // NOLINT(modernize-use-nodiscard)
    for (size_t index = 0; index < nodes_.size();) {
      const Node& node = nodes_[index];
      if (!enters(node.bounds)) {
        index = node.after;
        continue;
      }
      if (++index != node.after) continue;
      const uint32_t end = first_item_of(index);
      for (uint32_t item = node.first_item; item < end; ++item) {
        if (visit(item)) return true;
      }
    }
    return false;
  }

  /// Calls `visit(bounds, first_item, end_item)` for each node that lies wholly in the box, and each leaf partly in it.
  template <typename Visit>
  void for_each_run(const Box& box, const Visit& visit) const {
    for (size_t index = 0; index < nodes_.size();) {
      const Node& node = nodes_[index];
      const bool overlaps = box.overlaps(node.bounds);
      if (overlaps && node.after != index + 1 && !box.contains(node.bounds)) {
        ++index;
        continue;
      }
      if (overlaps) visit(node.bounds, node.first_item, first_item_of(node.after));
      index = node.after;
    }
  }

 private:
  friend class RayTree;

  struct Node {
    Box bounds;
    uint32_t first_item = 0;
    uint32_t after = 0;  ///< The index of the first node after this node's subtree.
  };

  [[nodiscard]] uint32_t first_item_of(size_t node) const {
    return node < nodes_.size() ? nodes_[node].first_item : item_count_;
  }
  bool add_subtree(std::span<const Box> boxes, uint32_t first_item, std::span<const uint32_t> splits, int depth);

  std::vector<Node> nodes_;
  uint32_t item_count_ = 0;
};

}  // namespace earshot
