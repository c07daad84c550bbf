#include "core/runtime/geometry/box_tree.h"

#include <algorithm>

#include "core/runtime/geometry/box_tree_plan.h"

namespace earshot {

std::optional<BoxTree> BoxTree::assemble(std::span<const Box> ordered_boxes, std::span<const uint32_t> splits) {
  BoxTree tree;
  tree.item_count_ = static_cast<uint32_t>(ordered_boxes.size());
  tree.nodes_.reserve(splits.size());
  if (!tree.add_subtree(ordered_boxes, 0, splits, 0) || tree.nodes_.size() != splits.size()) return std::nullopt;
  return tree;
}

BoxTree BoxTree::build(std::span<const Box> boxes, uint32_t leaf_size, std::vector<uint32_t>& order) {
  std::vector<NumberedBox> items;
  items.reserve(boxes.size());
  for (const Box& box : boxes) items.push_back({box, static_cast<uint32_t>(items.size())});
  const std::vector<uint32_t> splits = plan_box_tree(items, leaf_size);
  order.resize(boxes.size());
  std::ranges::transform(items, order.begin(), &NumberedBox::number);
  std::vector<Box> ordered(boxes.size());
  std::ranges::transform(items, ordered.begin(), &NumberedBox::box);
  BoxTree tree;
  tree.item_count_ = static_cast<uint32_t>(boxes.size());
  tree.add_subtree(ordered, 0, splits, 0);
  return tree;
}

bool BoxTree::add_subtree(std::span<const Box> boxes, uint32_t first_item, std::span<const uint32_t> splits,
                          int depth) {
  const size_t index = nodes_.size();
  if (index >= splits.size() || depth > max_depth) return false;
  nodes_.push_back({{}, first_item, 0});
  Box bounds;
  if (const uint32_t split = splits[index]; split == 0) {
    for (const Box& box : boxes) bounds.include(box);
  } else {
    if (split >= boxes.size() || !add_subtree(boxes.first(split), first_item, splits, depth + 1)) return false;
    const size_t second = nodes_.size();
    if (!add_subtree(boxes.subspan(split), first_item + split, splits, depth + 1)) return false;
    bounds = nodes_[index + 1].bounds;
    bounds.include(nodes_[second].bounds);
  }
  nodes_[index].bounds = bounds;
  nodes_[index].after = static_cast<uint32_t>(nodes_.size());
  return true;
}

std::vector<uint32_t> BoxTree::splits() const {
  std::vector<uint32_t> splits(nodes_.size());
  for (size_t index = 0; index < nodes_.size(); ++index) {
    if (nodes_[index].after == index + 1) continue;
    splits[index] = first_item_of(nodes_[index + 1].after) - nodes_[index].first_item;
  }
  return splits;
}

}  // namespace earshot
