#include "core/runtime/geometry/box_tree_plan.h"

#include <algorithm>
#include <array>

#include "core/base/float4.h"
#include "core/runtime/geometry/box_tree.h"

namespace earshot {
namespace {

constexpr int split_bins = 12;
/// From this depth on, nodes are split in half, so that no tree is deeper than BoxTree::max_depth.
constexpr int max_heuristic_depth = BoxTree::max_depth - 32;
/// The two halves of a node with more boxes than this are worth a thread each.
constexpr size_t boxes_per_task = 20'000;

struct BoxGroup {
  Box4 bounds{all4(infinity), all4(-infinity)};
  size_t count = 0;

  void include(const BoxGroup& other) {
    bounds = {smaller(bounds.min, other.bounds.min), larger(bounds.max, other.bounds.max)};
    count += other.count;
  }
  [[nodiscard]] float cost() const {
    const Float4 size = bounds.max - bounds.min;
    return static_cast<float>(count) * (size[0] * size[1] + size[1] * size[2] + size[2] * size[0]);
  }
};

std::array<int32_t, 4> whole_parts(Float4 value) {
  return std::bit_cast<std::array<int32_t, 4>>(simde_mm_cvttps_epi32(value.lanes));
}

Float4 middle_of(const Box4& box) {
  return (box.min + box.max) * 0.5F;
}

/// Partitions `items` into the two groups with the lowest surface area cost, and returns the size of the first.
size_t split_items(std::span<NumberedBox> items, std::span<NumberedBox> spare) {
  BoxGroup centers;
  for (const NumberedBox& item : items) {
    const Float4 center = middle_of(Box4::of(item.box));
    centers.include({{center, center}});
  }
  const Float4 bins_per_m = float{split_bins} / larger((centers.bounds.max - centers.bounds.min) * 1.001F, all4(1e-6F));
  const auto bin_of = [&](const Box4& box) { return whole_parts((middle_of(box) - centers.bounds.min) * bins_per_m); };

  std::array<std::array<BoxGroup, split_bins>, 3> bins;
  std::array<unsigned, 3> filled{};
  for (const NumberedBox& item : items) {
    const Box4 box = Box4::of(item.box);
    const std::array<int32_t, 4> bin = bin_of(box);
    for (size_t axis = 0; axis < 3; ++axis) {
      bins[axis][bin[axis]].include({box, 1});
      filled[axis] |= 1U << bin[axis];
    }
  }
  float best_cost = infinity;
  size_t best_axis = 0;
  int last_lower_bin = -1;
  for (size_t axis = 0; axis < 3; ++axis) {
    // Most nodes are small, and so most of their bins are empty.
    std::array<int, split_bins> used;
    size_t count = 0;
    for (unsigned left = filled[axis]; left != 0; left &= left - 1) used[count++] = std::countr_zero(left);
    std::array<float, split_bins> upper_costs;
    BoxGroup upper;
    for (size_t place = count - 1; place > 0; --place) {
      upper.include(bins[axis][used[place]]);
      upper_costs[place] = upper.cost();
    }
    BoxGroup lower;
    for (size_t place = 1; place < count; ++place) {
      lower.include(bins[axis][used[place - 1]]);
      if (const float cost = lower.cost() + upper_costs[place]; cost < best_cost) {
        best_cost = cost;
        best_axis = axis;
        last_lower_bin = used[place - 1];
      }
    }
  }
  if (last_lower_bin < 0) return items.size() / 2;
  // The partition is stable so that the bake file is the same with every standard library.
  size_t lower_count = 0;
  size_t upper_count = 0;
  for (const NumberedBox item : items) {
    const bool is_lower = bin_of(Box4::of(item.box))[best_axis] <= last_lower_bin;
    *(is_lower ? &items[lower_count] : &spare[upper_count]) = item;
    lower_count += static_cast<size_t>(is_lower);
    upper_count += static_cast<size_t>(!is_lower);
  }
  std::ranges::copy(spare.first(upper_count), items.begin() + lower_count);
  return lower_count;
}

struct SubtreePlanner {
  uint32_t leaf_size;
  const ForEach& for_each;

  void plan(std::span<NumberedBox> items, std::span<NumberedBox> spare, int depth,
            std::vector<uint32_t>& splits) const {
    if (items.size() <= leaf_size) {
      splits.push_back(0);
      return;
    }
    const size_t split = depth < max_heuristic_depth ? split_items(items, spare) : items.size() / 2;
    splits.push_back(static_cast<uint32_t>(split));
    const auto plan_half = [&](size_t half, std::vector<uint32_t>& into) {
      const size_t first = half * split;
      const size_t count = half == 0 ? split : items.size() - split;
      plan(items.subspan(first, count), spare.subspan(first, count), depth + 1, into);
    };
    if (items.size() <= boxes_per_task) {
      plan_half(0, splits);
      plan_half(1, splits);
      return;
    }
    std::vector<uint32_t> second;
    for_each(2, [&](size_t half) { plan_half(half, half == 0 ? splits : second); });
    splits.insert(splits.end(), second.begin(), second.end());
  }
};

}  // namespace

void for_each_in_turn(size_t count, const std::function<void(size_t)>& work) {
  for (size_t number = 0; number < count; ++number) work(number);
}

std::vector<uint32_t> plan_box_tree(std::span<NumberedBox> boxes, uint32_t leaf_size, const ForEach& for_each) {
  std::vector<NumberedBox> spare(boxes.size());
  std::vector<uint32_t> splits;
  SubtreePlanner{leaf_size, for_each}.plan(boxes, spare, 0, splits);
  return splits;
}

TrianglePlan TrianglePlan::of(std::span<const Triangle> triangles, const ForEach& for_each) {
  constexpr uint32_t triangles_per_leaf = 4;
  std::vector<NumberedBox> boxes;
  boxes.reserve(triangles.size());
  for (const Triangle& triangle : triangles)
    boxes.push_back({bounds_of(triangle), static_cast<uint32_t>(boxes.size())});
  TrianglePlan plan{std::vector<uint32_t>(boxes.size()), plan_box_tree(boxes, triangles_per_leaf, for_each)};
  std::ranges::transform(boxes, plan.order.begin(), &NumberedBox::number);
  return plan;
}

void TrianglePlan::write(ByteWriter& writer) const {
  writer.put_list(order);
  writer.put_list(splits);
}

}  // namespace earshot
