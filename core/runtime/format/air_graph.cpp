#include "core/runtime/format/air_graph.h"

#include <algorithm>
#include <numeric>

namespace earshot {

AirGraph::AirGraph(std::vector<Vec3> positions, std::vector<Pair> pairs)
    : nodes_(std::move(positions)), first_links_(node_count() + 1) {
  for (Pair& pair : pairs) std::ranges::sort(pair);
  if (!std::ranges::is_sorted(pairs)) std::ranges::sort(pairs);
  pairs.erase(std::ranges::unique(pairs).begin(), pairs.end());
  for (const Pair& pair : pairs) {
    for (const uint32_t node : pair) ++first_links_[node + 1];
  }
  std::partial_sum(first_links_.begin(), first_links_.end(), first_links_.begin());
  links_.resize(first_links_.back());
  std::vector<uint32_t> next = first_links_;
  for (const auto& [low, high] : pairs) {
    const float length_m = glm::distance(position_of(low), position_of(high));
    links_[next[low]++] = {high, length_m};
    links_[next[high]++] = {low, length_m};
  }
}

void AirGraph::write(ByteWriter& writer) const {
  // Links are delta-coded, because small differences compress well. A 0 ends each node's links.
  std::vector<uint32_t> steps;
  for (uint32_t node = 0; node < node_count(); ++node) {
    uint32_t last = node;
    for (uint32_t link = first_link_of(node); link < first_link_of(node + 1); ++link) {
      if (links_[link].to <= node) continue;
      steps.push_back(links_[link].to - last);
      last = links_[link].to;
    }
    steps.push_back(0);
  }
  writer.put_list(nodes_.positions());
  writer.put_list(steps);
}

AirGraph AirGraph::read(ByteReader& reader) {
  auto positions = reader.get_list<Vec3>();
  // Allow twice the world's range, because the air extends beyond the level.
  const auto is_in_range = [](Vec3 position) { return is_in_world(position / 2.0F); };
  reader.require(std::ranges::all_of(positions, is_in_range), "a node of the air graph is out of range");
  std::vector<Pair> pairs;
  uint32_t node = 0;
  uint64_t last = 0;
  for (const uint32_t step : reader.get_list<uint32_t>()) {
    last += step;
    reader.require(last < positions.size(), "a link of the air graph has no node");
    if (step == 0) {
      last = ++node;
    } else {
      pairs.push_back({node, static_cast<uint32_t>(last)});
    }
  }
  return {std::move(positions), std::move(pairs)};
}

}  // namespace earshot
