#include "core/runtime/time_limit.h"

#include <algorithm>
#include <utility>

namespace earshot {
namespace {

thread_local TimeLimit* current_limit = nullptr;

}  // namespace

TimeLimit::TimeLimit(Clock::time_point end) : end_(end), outer_(std::exchange(current_limit, this)) {}

TimeLimit::~TimeLimit() {
  current_limit = outer_;
}

void TimeLimit::begin_query(QueryEffort effort) {
  effort_ = effort;
  has_taken_shortcut_ = false;
  left_out_share_ = 0;
}

void TimeLimit::stop_if_out_of_time() {
  if (current_limit == nullptr) return;
  if (current_limit->free_steps_ > 0) {
    --current_limit->free_steps_;
  } else if (current_limit->has_passed()) {
    throw OutOfTime();
  }
}

void TimeLimit::stop_before_slow_work() {
  if (effort() == QueryEffort::quick) throw OutOfTime();
  stop_if_out_of_time();
}

QueryEffort TimeLimit::effort() {
  return current_limit != nullptr ? current_limit->effort_ : QueryEffort::exact;
}

void TimeLimit::note_shortcut(float left_out_share) {
  if (current_limit == nullptr) return;
  current_limit->has_taken_shortcut_ = true;
  current_limit->left_out_share_ = std::max(current_limit->left_out_share_, left_out_share);
}

}  // namespace earshot
