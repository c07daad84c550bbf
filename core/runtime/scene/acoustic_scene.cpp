#include "core/runtime/scene/acoustic_scene.h"

namespace earshot {

AcousticScene::AcousticScene(size_t max_listeners, size_t max_emitters)
    : listeners_(max_listeners),
      emitters_(max_emitters),
      levels_(max_listeners),
      results_(max_listeners, max_emitters) {}

SceneHandle AcousticScene::add_level(std::shared_ptr<World> world, const Placement& place) {
  auto level = std::make_unique<PlacedLevel>(world, place, listeners_.capacity());
  const Design no_design;
  const std::scoped_lock update_lock(update_mutex_);
  const SceneHandle handle = levels_.add(std::move(level));
  const std::scoped_lock input_lock(input_mutex_);
  switches_.apply_to(*world, no_design);
  level_inputs_[handle] = {std::move(world), place};
  return handle;
}

bool AcousticScene::move_level(SceneHandle level, const Placement& place) {
  const std::scoped_lock lock(input_mutex_);
  const auto found = level_inputs_.find(level);
  if (found != level_inputs_.end()) found->second.place = place;
  return found != level_inputs_.end();
}

bool AcousticScene::remove_level(SceneHandle level) {
  // The level is freed after both mutexes have been released.
  std::unique_ptr<PlacedLevel> removed;
  const std::scoped_lock update_lock(update_mutex_);
  removed = levels_.remove(level);
  const std::scoped_lock input_lock(input_mutex_);
  return level_inputs_.erase(level) > 0;
}

bool AcousticScene::set_door(const std::string& name, float open) {
  const std::scoped_lock lock(input_mutex_);
  switches_.doors[name] = open;
  bool is_found = false;
  for (const auto& [handle, level] : level_inputs_) is_found |= level.world->set_door(name, open);
  return is_found;
}

bool AcousticScene::set_state(const std::string& name, bool on, bool at_once) {
  const std::scoped_lock lock(input_mutex_);
  switches_.states[name] = on;
  bool is_found = false;
  for (const auto& [handle, level] : level_inputs_) is_found |= level.world->set_state(name, on, at_once);
  return is_found;
}

void AcousticScene::follow_worlds() {
  // Setting the switches changes the worlds again, which the next round takes over.
  for (auto replaced = levels_.follow_worlds(); !replaced.empty(); replaced = levels_.follow_worlds()) {
    const std::scoped_lock lock(input_mutex_);
    for (const auto& [level, before] : replaced) switches_.apply_to(level->world(), *before);
  }
}

UpdateProblems AcousticScene::update(float step_s, float budget_ms) {
  using Clock = TimeLimit::Clock;
  using Milliseconds = std::chrono::duration<float, std::milli>;
  constexpr float no_limit_ms = 1e9F;
  const std::scoped_lock update_lock(update_mutex_);
  const Clock::time_point start = Clock::now();
  {
    const std::scoped_lock input_lock(input_mutex_);
    frame_.listeners = listeners_.slots();
    frame_.emitters = emitters_.slots();
    frame_.emitters_added = emitters_.added();
    for (const auto& [handle, level] : level_inputs_) levels_.move(handle, level.place);
  }
  levels_.advance(step_s);
  follow_worlds();

  // The observers never take more than half of the budget away from the queries.
  const auto budget = std::chrono::duration_cast<Clock::duration>(Milliseconds(std::min(budget_ms, no_limit_ms)));
  SceneStats stats{.levels = static_cast<uint32_t>(levels_.all().size())};
  const Clock::time_point last_query = start + budget - std::min(observers_time_, budget / 2);
  UpdateProblems problems =
      updater_.update(frame_, step_s, budget_ms < no_limit_ms ? std::optional(last_query) : std::nullopt, stats);

  const Clock::time_point queried = Clock::now();
  for (SceneObserver* observer : observers_) observer->after_update(frame_, levels_, results_);
  for (const std::unique_ptr<PlacedLevel>& level : levels_.all()) stats.cache_bytes += level->cache_bytes();
  const Clock::time_point end = Clock::now();
  observers_time_ = end - queried;
  stats.update_ms = Milliseconds(end - start).count();
  results_.stats.write(stats);
  return problems;
}

void AcousticScene::prefetch(Vec3 listener, float radius_m) {
  const std::scoped_lock lock(update_mutex_);
  follow_worlds();
  for (const std::unique_ptr<PlacedLevel>& level : levels_.all()) level->prefetch(listener, radius_m);
}

std::shared_ptr<const SceneReverbs> AcousticScene::reverbs() {
  const std::scoped_lock lock(update_mutex_);
  follow_worlds();
  return levels_.reverbs();
}

void AcousticScene::add_observer(SceneObserver& observer) {
  const std::scoped_lock lock(update_mutex_);
  observers_.push_back(&observer);
}

void AcousticScene::remove_observer(SceneObserver& observer) {
  const std::scoped_lock lock(update_mutex_);
  std::erase(observers_, &observer);
}

}  // namespace earshot
