// Lets a query stop when a frame's time is used up. The slow parts of a query only fill caches, so a query that is
// stopped and asked again takes up where it stopped. A limit can also allow shortcuts, which avoid filling caches at
// the cost of a slightly different answer.
#pragma once

#include <chrono>
#include <cstdint>

namespace earshot {

/// What a TimeLimit throws to stop a query. It is not an error, and so is no std::exception.
struct OutOfTime {};

enum class QueryEffort : uint8_t {
  /// Like a rough query, but stops if it would have to decode or search.
  quick,
  /// Uses only the probes whose tiles are decoded, and moves the ends of the previous path, wherever that is possible.
  rough,
  /// Leaves out probes that count little and would have to be decoded, and searches from one point near the listener.
  thrifty,
  exact
};

/// Limits the time of the queries on this thread for as long as it lives.
class TimeLimit {
 public:
  using Clock = std::chrono::steady_clock;

  explicit TimeLimit(Clock::time_point end);
  TimeLimit(const TimeLimit&) = delete;
  TimeLimit& operator=(const TimeLimit&) = delete;
  ~TimeLimit();

  [[nodiscard]] bool has_passed() const { return Clock::now() > end_; }
  /// Sets the effort for the next query, and forgets the shortcuts that were taken.
  void begin_query(QueryEffort effort);
  [[nodiscard]] bool has_taken_shortcut() const { return has_taken_shortcut_; }
  /// Returns the largest share of a blend of probes that the query left out.
  [[nodiscard]] float left_out_share() const { return left_out_share_; }

  /// Throws OutOfTime if the thread has a limit that has passed. The first few calls under a limit always return, so
  /// that queries make progress under any limit.
  static void stop_if_out_of_time();
  /// Like stop_if_out_of_time(), but always stops a quick query.
  static void stop_before_slow_work();
  /// Returns `exact` if the thread has no limit.
  static QueryEffort effort();
  static void note_shortcut(float left_out_share = 0);

 private:
  Clock::time_point end_;
  int free_steps_ = 3;
  QueryEffort effort_ = QueryEffort::exact;
  bool has_taken_shortcut_ = false;
  float left_out_share_ = 0;
  TimeLimit* outer_;
};

}  // namespace earshot
