#include "core/runtime/scene/scene_updater.h"

#include <fmt/format.h>

#include <utility>

namespace earshot {
namespace {

/// A change of levels is smoothed over this time, and no other change takes longer.
constexpr float slowest_fade_s = 0.3F;
/// A query that has begun runs for up to about this long before it looks at the clock.
constexpr std::chrono::microseconds uninterrupted_time(110);

bool has_same_query(const EmitterInput& one, const EmitterInput& other) {
  return one.position == other.position && one.traits == other.traits &&
         (one.traits->cone_outer_deg == 0 || one.forward == other.forward);
}

}  // namespace

void SceneUpdater::follow_listener(size_t slot, const ListenerInput& input) {
  Tracked& tracked = listeners_[slot];
  const ListenerInput before = std::exchange(tracked.input, input);
  const bool is_new = before.handle != input.handle;
  const bool has_other_levels = std::exchange(tracked.levels_revision, levels_.revision()) != levels_.revision();
  if (input.handle == 0 && is_new) results_.listeners[slot].write({});
  if (input.handle == 0 || (!is_new && !has_other_levels && before.head == input.head)) return;
  if (is_new || has_other_levels || before.head.position != input.head.position) {
    ++tracked.revision;
    const bool has_jumped = levels_.weigh(slot, input.head.position) > 0.15F;
    if (has_jumped && !is_new && !is_teleport(before.head.position, input.head.position))
      tracked.slow_until_s = time_s_ + slowest_fade_s;
  }
  results_.listeners[slot].write({input, levels_.echoes_at(slot, input.head)});
}

void SceneUpdater::add_candidate(const EmitterInput& emitter, size_t listener_slot) {
  const Tracked& listener = listeners_[listener_slot];
  const size_t pair = results_.pair_of(slot_of(emitter.handle), listener_slot);
  Queried& queried = pairs_[pair];
  if (queried.emitter.handle != emitter.handle || queried.listener != listener.input.handle)
    queried = {.emitter = emitter,
               .listener = listener.input.handle,
               .matched_s = time_s_,
               .ears = listener.input.head.position,
               .searched_s = time_s_};
  const bool is_current =
      queried.has_result && queried.listener_revision == listener.revision && has_same_query(emitter, queried.emitter);
  if (is_current) results_.pairs[pair].matched_s.store(queried.matched_s = time_s_, std::memory_order_relaxed);
  const Vec3 ears = listener.input.head.position;
  const float level_db = emitter.gain_db - distance_loss_db(glm::distance(emitter.position, ears)) - queried.loss_db;
  // Movement may have taken obstacles out of the way.
  constexpr float cleared_db_per_m = 1.5F;
  const float moved_m = glm::distance(emitter.position, queried.emitter.position) + glm::distance(ears, queried.ears);
  candidates_.push_back(
      {.pair = static_cast<uint32_t>(pair),
       .level_db = queried.has_result ? std::max(level_db, emitter.gain_db + queried.level_db) : level_db,
       .age_s = static_cast<float>(time_s_ - queried.matched_s),
       .is_out_of_date = !is_current,
       .has_moved = !is_current,
       .is_new = !queried.has_result,
       .is_approximate = queried.has_taken_shortcut,
       .possible_db = level_db + std::min(cleared_db_per_m * moved_m, std::max(queried.loss_db, 0.0F) + 3),
       .searched_s = static_cast<float>(time_s_ - queried.searched_s),
       .left_out_share = queried.left_out_share,
       .is_stuck = queried.is_stuck});
}

void SceneUpdater::warn_of_category(const std::string& category) {
  const auto has_it = [&](const auto& level) { return level->moment().design->find_category(category).has_value(); };
  if (levels_.all().empty() || !problems_.warning.empty() || std::ranges::any_of(levels_.all(), has_it)) return;
  if (unknown_categories_.insert(category).second)
    problems_.warning = fmt::format(R"(the design has no category "{}"; the default is heard instead)", category);
}

void SceneUpdater::publish(MovingResult result, size_t pair, const EmitterInput& emitter, const Tracked& listener) {
  Queried& queried = pairs_[pair];
  result.emitter = emitter.handle;
  result.listener = listener.input.handle;
  if (queried.has_result) {
    // The fade is counted from the previous update, so that a new result is heard in the frame of its query.
    result.start_s = time_s_ - step_s_;
    result.from = results_.pairs[pair].result.read().at(result.start_s);
    const double wanted_s = std::max((time_s_ - queried.matched_s) / 2, listener.slow_until_s - result.start_s);
    result.fade_s = std::clamp(static_cast<float>(wanted_s), result_smoothing_s, slowest_fade_s);
  }
  results_.pairs[pair].result.write(result);
  results_.pairs[pair].latest = {emitter.handle, result.to.mix.dry_db, result.to.mix.wet_db, result.to.send_range_db};
  results_.pairs[pair].matched_s.store(time_s_, std::memory_order_relaxed);
}

bool SceneUpdater::try_to_renew(QueryCandidate& candidate, const SceneFrame& frame, QueryEffort effort,
                                TimeLimit& limit) {
  const EmitterInput& emitter = frame.emitters[candidate.pair / listeners_.size()];
  const size_t listener_slot = candidate.pair % listeners_.size();
  const Tracked& listener = listeners_[listener_slot];
  const Vec3 ears = listener.input.head.position;
  MovingResult result;
  limit.begin_query(effort);
  try {
    result = levels_.hear(emitter, listener_slot, ears);
  } catch (const OutOfTime&) {
    return false;
  } catch (const Error& damage) {
    if (problems_.damage.empty()) problems_.damage = damage.what();
  }
  warn_of_category(emitter.traits->category);
  publish(result, candidate.pair, emitter, listener);

  Queried& queried = pairs_[candidate.pair];
  const float level_db = sum_db(result.to.mix.direct_db(), result.to.mix.wet_db);
  queried = {.emitter = emitter,
             .listener = listener.input.handle,
             .listener_revision = listener.revision,
             .matched_s = time_s_,
             .has_result = true,
             .level_db = level_db,
             .loss_db = -distance_loss_db(glm::distance(emitter.position, ears)) - level_db,
             .ears = ears,
             .searched_s = effort <= QueryEffort::rough ? queried.searched_s : time_s_,
             .has_taken_shortcut = limit.has_taken_shortcut(),
             .left_out_share = limit.left_out_share()};
  candidate.age_s = 0;
  candidate.is_out_of_date = false;
  candidate.is_approximate = queried.has_taken_shortcut;
  candidate.left_out_share = queried.left_out_share;
  return true;
}

void SceneUpdater::renew_candidates(const SceneFrame& frame, std::optional<TimeLimit::Clock::time_point> end,
                                    SceneStats& stats) {
  TimeLimit limit(end ? *end - uninterrupted_time : TimeLimit::Clock::time_point::max());
  for (QueryCandidate& candidate : end ? due_among_loudest(candidates_, step_s_) : std::span<QueryCandidate>()) {
    if (stats.queried > 0 && limit.has_passed()) break;
    if (try_to_renew(candidate, frame, QueryEffort::quick, limit)) {
      ++stats.queried;
    } else if (!limit.has_passed()) {
      candidate.is_stuck = pairs_[candidate.pair].is_stuck = true;
    }
  }
  // The first of these queries runs even if no time is left, so that every result is renewed in the end.
  UrgencyQueue queue(candidates_);
  for (QueryCandidate* candidate = queue.next(); candidate != nullptr;
       candidate = limit.has_passed() ? nullptr : queue.next()) {
    // An exact query is only worth its time once nothing moves.
    const QueryEffort while_moving =
        candidate->is_loud && !candidate->is_stuck && !candidate->is_new ? QueryEffort::thrifty : QueryEffort::rough;
    if (!try_to_renew(*candidate, frame, end && candidate->has_moved ? while_moving : QueryEffort::exact, limit)) break;
    ++stats.queried;
  }
  add_left_out_probes(frame, limit, stats);
}

void SceneUpdater::add_left_out_probes(const SceneFrame& frame, TimeLimit& limit, SceneStats& stats) {
  for (QueryCandidate& candidate : candidates_) {
    if (candidate.left_out_share == 0) continue;
    if (limit.has_passed() || !try_to_renew(candidate, frame, QueryEffort::exact, limit)) break;
    ++stats.queried;
  }
}

void SceneUpdater::count_late_results(SceneStats& stats) const {
  for (const QueryCandidate& candidate : candidates_) {
    stats.out_of_date += candidate.is_out_of_date || candidate.is_approximate ? 1 : 0;
    stats.oldest_s = std::max(stats.oldest_s, candidate.age_s);
  }
}

UpdateProblems SceneUpdater::update(const SceneFrame& frame, float step_s,
                                    std::optional<TimeLimit::Clock::time_point> end, SceneStats& stats) {
  time_s_ += step_s_ = step_s;
  candidates_.clear();
  for (size_t slot = 0; slot < frame.listeners.size(); ++slot) {
    follow_listener(slot, frame.listeners[slot]);
    stats.listeners += frame.listeners[slot].handle != 0 ? 1 : 0;
  }
  for (size_t slot = 0; slot < frame.emitters.size(); ++slot) {
    const EmitterInput& emitter = frame.emitters[slot];
    results_.emitters[slot].write({emitter.handle, emitter.position, emitter.gain_db});
    if (emitter.handle == 0) continue;
    ++stats.emitters;
    for (const ListenerInput& listener : frame.listeners) {
      if (listener.handle != 0) add_candidate(emitter, slot_of(listener.handle));
    }
  }
  renew_candidates(frame, end, stats);
  count_late_results(stats);
  results_.time_s = time_s_;
  return std::exchange(problems_, {});
}

}  // namespace earshot
