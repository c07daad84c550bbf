#include "core/runtime/paths/airways.h"

#include <algorithm>

namespace earshot {
namespace {

std::vector<Triangle> blocking_triangles_of(std::span<const Doorway> doorways) {
  std::vector<Triangle> triangles;
  for (Doorway doorway : doorways) {
    doorway.size += 2 * Airways::doorway_overlap_m;
    const TurnedBox box = doorway.as_box(0);
    for (const float side : {-1.0F, 1.0F}) {
      triangles.push_back({box.corner({-1, -1, 0}), box.corner({side, -side, 0}), box.corner({1, 1, 0})});
    }
  }
  return triangles;
}

}  // namespace

Airways::Airways(std::shared_ptr<const Geometry> geometry, std::shared_ptr<const AirGraph> graph,
                 std::span<const Doorway> shut)
    : geometry_(std::move(geometry)),
      graph_(std::move(graph)),
      shut_doorways_(blocking_triangles_of(shut)),
      is_open_(graph_->links().size(), 1) {
  for (uint32_t node = 0; node < graph_->node_count() && !shut.empty(); ++node) {
    float longest_m = 0;
    for (uint32_t link = graph_->first_link_of(node); link < graph_->first_link_of(node + 1); ++link)
      longest_m = std::max(longest_m, graph_->links()[link].length_m);
    if (!shut_doorways_.may_touch(Box::around(graph_->position_of(node), longest_m + 0.01F))) continue;
    for (uint32_t link = graph_->first_link_of(node); link < graph_->first_link_of(node + 1); ++link) {
      // Always cast from the lower node to the higher, so that rounding cannot leave a link open in one direction only.
      const auto [low, high] = std::minmax(node, graph_->links()[link].to);
      is_open_[link] = crosses_doorway(graph_->position_of(low), graph_->position_of(high)) ? 0 : 1;
    }
  }
  find_regions();
}

void Airways::find_regions() {
  const uint32_t unknown = graph_->node_count();
  regions_.assign(graph_->node_count(), unknown);
  std::vector<uint32_t> waiting;
  for (uint32_t first = 0; first < graph_->node_count(); ++first) {
    const auto reach = [&](uint32_t node) {
      if (regions_[node] != unknown) return;
      regions_[node] = first;
      waiting.push_back(node);
    };
    for (reach(first); !waiting.empty();) {
      const uint32_t node = waiting.back();
      waiting.pop_back();
      for (uint32_t link = graph_->first_link_of(node); link < graph_->first_link_of(node + 1); ++link) {
        if (is_open(link)) reach(graph_->links()[link].to);
      }
    }
  }
}

Airways::EntryNodes Airways::entry_nodes_of(Vec3 point) const {
  // If `most_rays` nodes in a row are hidden, the point counts as enclosed. Once a visible node is found, the search
  // stops after `rays_for_more` rays in total.
  constexpr size_t most_rays = 96;
  constexpr size_t rays_for_more = 8;
  EntryNodes entry_nodes;
  if (graph_->node_count() == 0) return entry_nodes;
  const Box bounds = graph_->nodes().bounds();
  const float outside_m = glm::distance(point, glm::clamp(point, bounds.min, bounds.max));
  std::vector<std::pair<float, uint32_t>> near;
  near.reserve(most_rays);
  size_t rays = 0;
  float tried_m = -1;
  for (float reach_m = 3.5F;
       entry_nodes.count == 0 && rays < most_rays && tried_m < outside_m + glm::length(bounds.size()); reach_m *= 2) {
    near.clear();
    graph_->nodes().for_each_within(point, outside_m + reach_m, [&](uint32_t node, float distance_m) {
      if (distance_m > tried_m) near.emplace_back(distance_m, node);
    });
    tried_m = outside_m + reach_m;
    // Only a few nodes are needed, so select the nearest remaining node each time instead of sorting them all.
    for (auto next = near.begin(); next != near.end() && entry_nodes.count < entry_nodes.nodes.size(); ++next) {
      if (++rays > (entry_nodes.count > 0 ? rays_for_more : most_rays)) break;
      std::iter_swap(next, std::ranges::min_element(next, near.end(), {}, &std::pair<float, uint32_t>::first));
      const uint32_t node = next->second;
      if (is_clear(point, graph_->position_of(node))) entry_nodes.nodes.at(entry_nodes.count++) = node;
    }
  }
  return entry_nodes;
}

}  // namespace earshot
