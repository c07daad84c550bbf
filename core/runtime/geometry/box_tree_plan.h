#pragma once

#include <functional>
#include <span>
#include <vector>

#include "core/base/bytes.h"
#include "core/base/space.h"

namespace earshot {

/// Calls `work` with each number below `count`, in any order and perhaps on several threads.
using ForEach = std::function<void(size_t count, const std::function<void(size_t)>& work)>;
void for_each_in_turn(size_t count, const std::function<void(size_t)>& work);

struct NumberedBox {
  Box box;
  uint32_t number = 0;
};

/// Puts the boxes into the leaf order of a BoxTree, and returns its splits. It splits by the surface area heuristic
/// until no leaf has more than `leaf_size` boxes. The result does not depend on `for_each`.
std::vector<uint32_t> plan_box_tree(std::span<NumberedBox> boxes, uint32_t leaf_size,
                                    const ForEach& for_each = for_each_in_turn);

/// The shape of a tree over some triangles, which takes most of the time of indexing them.
struct TrianglePlan {
  static TrianglePlan of(std::span<const Triangle> triangles, const ForEach& for_each = for_each_in_turn);

  /// These two are for a cache. They do not check that the plan is valid.
  void write(ByteWriter& writer) const;
  static TrianglePlan read(ByteReader& reader) { return {reader.get_list<uint32_t>(), reader.get_list<uint32_t>()}; }

  std::vector<uint32_t> order;  ///< The triangles' numbers in leaf order.
  std::vector<uint32_t> splits;
};

}  // namespace earshot
