#include "core/runtime/geometry/ray_tree.h"

#include <algorithm>

namespace earshot {

RayTree::RayTree(const BoxTree& tree) {
  if (tree.item_count_ == 0) return;
  nodes_.reserve(tree.nodes_.size() / 4);
  add_node(tree, 0);
  nodes_.shrink_to_fit();
}

uint32_t RayTree::add_node(const BoxTree& tree, uint32_t top) {
  const auto is_leaf = [&](uint32_t index) { return tree.nodes_[index].after == index + 1; };
  const auto spread_of = [&](uint32_t index) {
    return is_leaf(index) ? -1 : glm::length(tree.nodes_[index].bounds.size());
  };
  std::array<uint32_t, 4> parts{top};
  std::array<float, 4> spreads{spread_of(top), -1, -1, -1};
  size_t count = 1;
  for (; count < 4; ++count) {
    const auto widest = static_cast<size_t>(std::ranges::max_element(spreads) - spreads.begin());
    if (is_leaf(parts[widest])) break;
    parts[count] = tree.nodes_[++parts[widest]].after;
    spreads[widest] = spread_of(parts[widest]);
    spreads[count] = spread_of(parts[count]);
  }
  const auto number = static_cast<uint32_t>(nodes_.size());
  nodes_.emplace_back();
  Node node;
  std::array<Box4, 4> boxes;
  boxes.fill({all4(infinity), all4(-infinity)});
  for (size_t lane = 0; lane < count; ++lane) {
    // The boxes are padded, so that rounding cannot make a ray miss the flat box of an axis-aligned triangle.
    const Box4 box = Box4::of(tree.nodes_[parts[lane]].bounds);
    const Float4 padding = 1e-4F + 1.2e-7F * larger(-box.min, box.max);
    boxes[lane] = {box.min - padding, box.max + padding};
    const uint32_t first = tree.nodes_[parts[lane]].first_item;
    node.children[lane] = is_leaf(parts[lane]) ? Child{first, tree.first_item_of(parts[lane] + 1) - first}
                                               : Child{add_node(tree, parts[lane])};
  }
  const std::array least = coordinates_of(boxes[0].min, boxes[1].min, boxes[2].min, boxes[3].min);
  const std::array most = coordinates_of(boxes[0].max, boxes[1].max, boxes[2].max, boxes[3].max);
  for (size_t axis = 0; axis < 3; ++axis) node.sides[axis] = {least[axis], most[axis]};
  nodes_[number] = node;
  return number;
}

}  // namespace earshot
