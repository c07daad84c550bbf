#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <vector>

namespace earshot {

/// A union-find structure over the numbers below a count.
class DisjointSets {
 public:
  explicit DisjointSets(size_t count) : parents_(count) { std::iota(parents_.begin(), parents_.end(), 0); }

  uint32_t root_of(uint32_t number) {
    while (parents_[number] != number) number = parents_[number] = parents_[parents_[number]];
    return number;
  }
  /// Joins two sets, of which the lower root stays one.
  void join(uint32_t one, uint32_t other) {
    const auto [lower, higher] = std::minmax({root_of(one), root_of(other)});
    parents_[higher] = lower;
  }
  /// Joins the set whose root is `root` to the set of `into`, which keeps its root.
  void attach(uint32_t root, uint32_t into) { parents_[root] = into; }

 private:
  std::vector<uint32_t> parents_;
};

}  // namespace earshot
