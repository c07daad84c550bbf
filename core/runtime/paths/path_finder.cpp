#include "core/runtime/paths/path_finder.h"

#include <algorithm>
#include <utility>

#include "core/runtime/time_limit.h"

namespace earshot {
namespace {

constexpr size_t most_searches = 24;
/// A path that exceeds the straight line by less than this may be going around an obstacle too small for the graph.
constexpr float small_detour_m = 2;
/// The assumed maximum length of a space that is too cramped to contain a graph node.
constexpr float nodeless_room_m = 8;

/// Returns whether the directions from `end` to the two points differ by more than about 32°.
bool directions_diverge(Vec3 end, Vec3 one, Vec3 other) {
  return glm::dot(unit_or(one - end, world_up), unit_or(other - end, world_up)) < 0.85F;
}

void keep_shorter(Bends& best, Bends other) {
  if (best.empty() || length_of(other) < length_of(best)) best = std::move(other);
}

}  // namespace

const Airways::EntryNodes& PathFinder::entry_nodes_of(Vec3 point) {
  if (std::exchange(entry_nodes_point_, point) == point) return entry_nodes_;
  const auto is_shut_off = [&](uint32_t node) {
    return airways_->crosses_doorway(point, airways_->graph().position_of(node));
  };
  if (open_ != nullptr) entry_nodes_ = open_->entry_nodes_of(point);
  if (open_ == nullptr || std::ranges::any_of(entry_nodes_, is_shut_off))
    entry_nodes_ = airways_->entry_nodes_of(point);
  return entry_nodes_;
}

bool PathFinder::start_near(Vec3 from) {
  constexpr float reach_m = 7;
  const auto serves = [&](const Search& search) {
    const Vec3 start = airways_->graph().position_of(search.node);
    return glm::distance(from, start) < reach_m && airways_->is_clear(from, start);
  };
  if (const auto kept = std::ranges::find_if(searches_, serves); kept != searches_.end()) {
    searches_.splice(searches_.begin(), searches_, kept);
  } else {
    const Airways::EntryNodes entry_nodes = airways_->entry_nodes_of(from);
    if (entry_nodes.count == 0) return false;
    use_search_from(entry_nodes.nodes[0]);
  }
  from_.reset();
  searches_in_use_ = 1;
  TimeLimit::note_shortcut();
  return true;
}

void PathFinder::use_search_from(uint32_t node) {
  if (const auto kept = std::ranges::find(searches_, node, &Search::node); kept != searches_.end()) {
    searches_.splice(searches_.begin(), searches_, kept);
    return;
  }
  searches_.push_front({node, PathTree(*airways_, airways_->graph().position_of(node), {&node, 1})});
  if (searches_.size() > most_searches) searches_.pop_back();
}

void PathFinder::start_from(Vec3 from) {
  if (from_ == from || (TimeLimit::effort() != QueryEffort::exact && start_near(from))) return;
  from_ = from;
  const Airways::EntryNodes entry_nodes = airways_->entry_nodes_of(from);
  searches_in_use_ = entry_nodes.count;
  for (const uint32_t node : entry_nodes) use_search_from(node);
}

void PathFinder::prepare(Vec3 from, float length_m) {
  start_from(from);
  auto search = searches_.begin();
  for (size_t used = 0; used < searches_in_use_; ++used, ++search) search->tree.search_within(length_m);
}

std::vector<PathFinder::Candidate> PathFinder::candidates(Vec3 from, const Airways::EntryNodes& entry_nodes, Vec3 to) {
  start_from(from);
  std::vector<Candidate> found;
  found.reserve(searches_in_use_ * entry_nodes.count);
  auto search = searches_.begin();
  for (size_t used = 0; used < searches_in_use_; ++used, ++search) {
    for (const uint32_t node : entry_nodes) {
      if (airways_->region_of(node) != airways_->region_of(search->node)) continue;
      found.push_back({&*search, node, search->tree.way(from, node, to)});
    }
  }
  std::ranges::sort(found, {},
                    [](const Candidate& one) { return std::tuple(one.way.length_m, one.search->node, one.node); });
  return found;
}

std::optional<PathTree::Way> PathFinder::estimate(Vec3 from, const Airways::EntryNodes& entry_nodes, Vec3 to) {
  const std::vector<Candidate> found = candidates(from, entry_nodes, to);
  return found.empty() ? std::nullopt : std::optional(found.front().way);
}

Bends PathFinder::tightened(const Candidate& candidate, Vec3 from, Vec3 to) {
  Bends& middle = candidate.search->taut_paths[candidate.node];
  if (middle.empty()) {
    TimeLimit::stop_if_out_of_time();
    for (const Vec3 turn : candidate.search->tree.turns_to(candidate.node)) middle.push_back({turn});
    pull_taut(*airways_, middle);
  }
  Bends path(middle.size() + 2, {from});
  std::ranges::copy(middle, path.begin() + 1);
  path.back() = {to};
  pull_ends_taut(*airways_, path);
  return path;
}

void PathFinder::try_sidesteps(Vec3 from, Vec3 to, Bends& best) const {
  const auto hit = airways_->geometry().first_hit(from, to);
  if (!hit) return;
  const Vec3 ahead = unit_or(to - from, world_up);
  const Vec3 aside = unit_or(glm::cross(ahead, world_up), {1, 0, 0});
  const Vec3 over = glm::cross(aside, ahead);
  for (const Vec3 way : {aside, -aside, over, -over}) {
    for (const float step_m : {0.35F, 1.1F}) {
      const Vec3 via = hit->position + step_m * way;
      if (!airways_->is_clear(via, to) || !airways_->is_clear(from, via)) continue;
      Bends path{{from}, {via}, {to}};
      pull_ends_taut(*airways_, path);
      keep_shorter(best, std::move(path));
      break;
    }
  }
}

Bends PathFinder::follow(const Bends& earlier, Vec3 from, Vec3 to) const {
  constexpr float longest_step_m = 8;
  constexpr size_t most_bends = 24;
  if (airways_->is_clear(from, to)) return {{from}, {to}};
  const auto can_step = [&](Vec3 end, const Bend& before) {
    return glm::distance(end, before.position) < longest_step_m && airways_->is_clear(end, before.position);
  };
  if (earlier.empty() || earlier.size() > most_bends || !can_step(from, earlier.front()) ||
      !can_step(to, earlier.back()))
    return {};
  TimeLimit::note_shortcut();
  Bends path;
  path.reserve(earlier.size() + 2);
  if (from != earlier.front().position) path.push_back({from});
  path.insert(path.end(), earlier.begin(), earlier.end());
  if (to != earlier.back().position) path.push_back({to});
  pull_ends_taut(*airways_, path);
  return path;
}

Bends PathFinder::find(Vec3 from, Vec3 to) {
  if (airways_->is_clear(from, to)) return {{from}, {to}};
  const std::vector<Candidate> found = candidates(from, entry_nodes_of(to), to);
  Bends best;
  if (!found.empty()) {
    const PathTree::Way& first = found.front().way;
    best = tightened(found.front(), from, to);
    // Also tighten the best route that goes another way and keep the shorter, so that the length does not jump where
    // one route takes over from the other.
    const auto rival = std::ranges::find_if(found, [&](const Candidate& other) {
      return directions_diverge(from, first.first_turn, other.way.first_turn) ||
             directions_diverge(to, first.last_turn, other.way.last_turn);
    });
    if (rival != found.end() && rival->way.length_m < length_of(best) + estimate_error_m) {
      keep_shorter(best, tightened(*rival, from, to));
    }
  }
  const float straight_m = glm::distance(from, to);
  const float detour_m = length_of(best) - straight_m;
  if (best.empty() ? straight_m < nodeless_room_m : detour_m < small_detour_m && detour_m > 0.01F * straight_m) {
    try_sidesteps(from, to, best);
  }
  return best;
}

}  // namespace earshot
