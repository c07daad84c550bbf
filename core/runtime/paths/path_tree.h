#pragma once

#include <memory>
#include <queue>
#include <span>

#include "core/runtime/paths/airways.h"

namespace earshot {

/// The shortest paths from one point, the root, to the nodes of the air graph. The search runs only as far as each
/// request needs, and results do not depend on earlier requests.
class PathTree {
 public:
  /// `first_nodes` must be visible from `root`. `airways` must outlive the tree.
  PathTree(const Airways& airways, Vec3 root, std::span<const uint32_t> first_nodes);

  /// A summary of a path that turns only at graph nodes, and is therefore slightly longer than the shortest path.
  struct Way {
    float length_m = 0;
    Vec3 first_turn{0};  ///< The position of the first turn, or the path's end if the path is straight.
    Vec3 last_turn{0};   ///< The position of the last turn, or the path's start if the path is straight.
  };
  /// Returns the path from `from`, a point near the root, to `to`, a point near `node`. The node must be in the same
  /// region as the root.
  Way way(Vec3 from, uint32_t node, Vec3 to);

  /// Continues the search until it has every path up to `length_m`, which may be a cost that the search lowers.
  void search_within(const float& length_m);

  /// Returns the positions of the root, of each turn on the path to `node`, and of `node`, in this order.
  std::vector<Vec3> turns_to(uint32_t node);

 private:
  static constexpr uint32_t root_node = UINT32_MAX;
  static constexpr uint32_t page_size = 256;

  struct Visit {
    float cost_m = infinity;  ///< The distance from the root along the graph's links.
    uint32_t parent = root_node;
    uint32_t last_turn = root_node;  ///< The ancestor from which this node is reached in a straight line.
    uint32_t first_turn = root_node;
    /// The distance from the root in straight lines between turns. Negative until the turns are known.
    float length_m = -1;
  };
  /// A cost and a node in one number, which compares faster than a pair. A float of 0 or more has the order of its
  /// bits.
  using Waiting = uint64_t;
  static Waiting waiting_of(float cost_m, uint32_t node) {
    return uint64_t{std::bit_cast<uint32_t>(cost_m)} << 32U | node;
  }
  static float cost_of(Waiting waiting) { return std::bit_cast<float>(static_cast<uint32_t>(waiting >> 32U)); }

  void add_page_for(uint32_t node);
  Visit& visit_of(uint32_t node) {
    if (!pages_[node / page_size]) [[unlikely]]
      add_page_for(node);
    return (*pages_[node / page_size])[node % page_size];
  }
  [[nodiscard]] Vec3 position_of(uint32_t node) const {
    return node == root_node ? root_ : airways_->graph().position_of(node);
  }
  /// Returns the node's Visit with its turns and length computed, skipping the nodes that a clear line can bypass.
  const Visit& straightened(uint32_t node);

  const Airways* airways_;
  Vec3 root_;
  /// The Visit of each node, in pages that are allocated on demand. Nearby nodes have similar indices, so they share
  /// pages.
  std::vector<std::unique_ptr<std::array<Visit, page_size>>> pages_;
  std::priority_queue<Waiting, std::vector<Waiting>, std::greater<>> waiting_;
};

}  // namespace earshot
