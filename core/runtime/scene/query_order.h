// Chooses which of a scene's results to renew first.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace earshot {

/// One emitter as one listener hears it.
struct QueryCandidate {
  uint32_t pair = 0;
  float level_db = 0;  ///< The level of the latest result, raised if the emitter has come nearer since.
  float age_s = 0;     ///< The age of the result, which is 0 if the result is up to date.
  bool is_out_of_date = false;
  bool has_moved = false;       ///< The result was out of date when the update began.
  bool is_new = false;          ///< The emitter has no result yet.
  bool is_approximate = false;  ///< The latest query took a shortcut.
  float possible_db = 0;        ///< The level that the emitter may have reached since its latest query.
  float searched_s = 0;         ///< The time since the latest query that was at least thrifty.
  float left_out_share = 0;     ///< The share of the listener's probes that the latest query left out.
  bool is_stuck = false;        ///< A quick query could not answer.
  bool is_loud = false;         ///< These two members are set by the ordering.
  float urgency = 0;
};

/// Returns the loudest candidates whose turn it is for a quick query, most overdue first. Each of the loudest gets a
/// turn in less than 100 ms. Reorders the candidates, and the result is a part of them.
std::span<QueryCandidate> due_among_loudest(std::span<QueryCandidate> candidates, float step_s);

/// Orders candidates for the queries that may decode and search, which get the rest of an update's time.
class UrgencyQueue {
 public:
  /// Removes the candidates that are up to date and exact. The vector must outlive the queue.
  explicit UrgencyQueue(std::vector<QueryCandidate>& candidates);

  /// Returns the most urgent candidate that has not been returned yet, or null.
  QueryCandidate* next();

 private:
  std::span<QueryCandidate> heap_;
};

}  // namespace earshot
