#include "core/runtime/scene/query_order.h"

#include <algorithm>
#include <cmath>
#include <functional>

#include "core/base/space.h"
#include "core/base/units.h"

namespace earshot {
namespace {

/// This many sounds count as the loudest. Earshot promises 32, and the rest leave room for ranks to change.
constexpr size_t loudest_count = 36;
/// The sounds that rank below those, down to this rank, may soon be among them. They get turns too, but less often.
constexpr size_t watched_count = 64;

/// Moves the loudest candidates to the front, and returns them. The last of them is the quietest.
std::span<QueryCandidate> loudest_of(std::span<QueryCandidate> candidates, size_t count) {
  const std::span loudest = candidates.first(std::min(candidates.size(), count));
  if (!loudest.empty())
    std::ranges::nth_element(candidates, loudest.end() - 1, std::greater(), &QueryCandidate::level_db);
  return loudest;
}

float turn_s(size_t rank) {
  return 0.095F + 0.015F * static_cast<float>(std::max(rank, loudest_count) - loudest_count);
}

}  // namespace

std::span<QueryCandidate> due_among_loudest(std::span<QueryCandidate> candidates, float step_s) {
  const std::span watched = loudest_of(candidates, watched_count);
  std::ranges::sort(watched, std::greater(), &QueryCandidate::level_db);
  // An even share for each update keeps them from all falling due together.
  float share = 0;
  size_t overdue = 0;
  for (size_t rank = 1; QueryCandidate & one : watched) {
    const bool is_waiting = one.is_out_of_date && !one.is_new && !one.is_stuck;
    one.urgency = is_waiting ? one.age_s - turn_s(rank) : -infinity;
    share += is_waiting ? std::min(step_s / turn_s(rank), 1.0F) : 0;
    overdue += one.urgency > 0 ? 1 : 0;
    ++rank;
  }
  const std::span due = watched.first(std::max(static_cast<size_t>(std::ceil(share)), overdue));
  std::ranges::partial_sort(watched, due.end(), std::greater(), &QueryCandidate::urgency);
  return due;
}

UrgencyQueue::UrgencyQueue(std::vector<QueryCandidate>& candidates) {
  const std::span loudest = loudest_of(candidates, loudest_count);
  const float loud_db = loudest.empty() ? 0 : std::max(loudest.back().level_db, silence_db);
  for (QueryCandidate& one : candidates) {
    // A sound waits twice as long for every 6 dB by which it falls short of the loudest, up to a limit.
    const float above_db = std::max(one.possible_db, silence_db) - loud_db;
    const float weight = above_db > 0 ? 1 + above_db / 20 : std::max(std::exp2(above_db / 6), 0.02F);
    // A loud sound that has no result, or cannot get a quick one, comes before all others.
    const bool is_blocked = (one.is_new || one.is_stuck) && one.level_db >= loud_db;
    one.is_loud = one.level_db >= loud_db;
    const float waited_s =
        one.age_s + (one.is_new ? 1 : 0) + (one.is_loud ? one.searched_s * (0.1F + 0.5F * one.left_out_share) : 0);
    one.urgency = weight * waited_s + (is_blocked ? 1000 : 0);
  }
  std::erase_if(candidates, [](const QueryCandidate& one) { return !one.is_out_of_date && !one.is_approximate; });
  heap_ = candidates;
  std::ranges::make_heap(heap_, {}, &QueryCandidate::urgency);
}

QueryCandidate* UrgencyQueue::next() {
  if (heap_.empty()) return nullptr;
  std::ranges::pop_heap(heap_, {}, &QueryCandidate::urgency);
  QueryCandidate* most_urgent = &heap_.back();
  heap_ = heap_.first(heap_.size() - 1);
  return most_urgent;
}

}  // namespace earshot
