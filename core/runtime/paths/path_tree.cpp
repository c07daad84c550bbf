#include "core/runtime/paths/path_tree.h"

#include <algorithm>
#include <ranges>

#include "core/runtime/time_limit.h"

namespace earshot {

PathTree::PathTree(const Airways& airways, Vec3 root, std::span<const uint32_t> first_nodes)
    : airways_(&airways), root_(root), pages_(airways.graph().node_count() / page_size + 1) {
  for (const uint32_t node : first_nodes) {
    visit_of(node).cost_m = glm::distance(root, position_of(node));
    waiting_.push(waiting_of(visit_of(node).cost_m, node));
  }
}

void PathTree::add_page_for(uint32_t node) {
  pages_[node / page_size] = std::make_unique<std::array<Visit, page_size>>();
}

void PathTree::search_within(const float& length_m) {
  const AirGraph& graph = airways_->graph();
  for (size_t visits = 1; !waiting_.empty() && cost_of(waiting_.top()) < length_m; ++visits) {
    if (visits % 32 == 0) TimeLimit::stop_before_slow_work();
    const float cost_m = cost_of(waiting_.top());
    const auto from = static_cast<uint32_t>(waiting_.top());
    waiting_.pop();
    if (cost_m > visit_of(from).cost_m) continue;
    for (uint32_t link = graph.first_link_of(from); link < graph.first_link_of(from + 1); ++link) {
      const auto [to, link_m] = graph.links()[link];
      Visit& visit = visit_of(to);
      if (cost_m + link_m >= visit.cost_m || !airways_->is_open(link)) continue;
      visit.cost_m = cost_m + link_m;
      visit.parent = from;
      waiting_.push(waiting_of(visit.cost_m, to));
    }
  }
}

const PathTree::Visit& PathTree::straightened(uint32_t node) {
  if (visit_of(node).length_m >= 0) return visit_of(node);
  search_within(visit_of(node).cost_m);
  std::vector<uint32_t> unknown;
  for (uint32_t next = node; next != root_node && visit_of(next).length_m < 0; next = visit_of(next).parent) {
    unknown.push_back(next);
  }
  for (size_t left = unknown.size(); left-- > 0;) {
    if (left % 8 == 7) TimeLimit::stop_if_out_of_time();
    Visit& visit = visit_of(unknown[left]);
    const Vec3 position = position_of(unknown[left]);
    if (visit.parent != root_node) {
      const uint32_t earlier = visit_of(visit.parent).last_turn;
      visit.last_turn = airways_->is_clear(position_of(earlier), position) ? earlier : visit.parent;
    }
    visit.length_m = glm::distance(position_of(visit.last_turn), position);
    if (visit.last_turn == root_node) continue;
    const Visit& turn = visit_of(visit.last_turn);
    visit.length_m += turn.length_m;
    visit.first_turn = turn.first_turn != root_node ? turn.first_turn : visit.last_turn;
  }
  return visit_of(node);
}

PathTree::Way PathTree::way(Vec3 from, uint32_t node, Vec3 to) {
  const Visit& visit = straightened(node);
  if (visit.last_turn == root_node) return {glm::distance(from, to), to, from};
  const Vec3 first = position_of(visit.first_turn);
  const Vec3 last = position_of(visit.last_turn);
  const float between_m = visit_of(visit.last_turn).length_m - visit_of(visit.first_turn).length_m;
  return {glm::distance(from, first) + between_m + glm::distance(last, to), first, last};
}

std::vector<Vec3> PathTree::turns_to(uint32_t node) {
  straightened(node);
  std::vector<Vec3> turns;
  for (; node != root_node; node = visit_of(node).last_turn) turns.push_back(position_of(node));
  turns.push_back(root_);
  std::ranges::reverse(turns);
  return turns;
}

}  // namespace earshot
