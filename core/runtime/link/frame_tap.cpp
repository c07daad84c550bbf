#include "core/runtime/link/frame_tap.h"

#include "core/runtime/design/mix_blend.h"

namespace earshot {
namespace {

FrameEmitter copy_of(const EmitterInput& emitter, const SceneResults::Pair& pair, double time_s) {
  if (pair.latest.emitter != emitter.handle) return {emitter};
  const Mix mix = amplified({.dry_db = pair.latest.dry_db, .wet_db = pair.latest.wet_db}, emitter.gain_db,
                            pair.latest.send_range_db);
  return {emitter, mix.dry_db, mix.wet_db, static_cast<float>(time_s - pair.matched_s.load(std::memory_order_relaxed))};
}

/// Returns how open the game has set a door, which a game state may since have moved to `openness`.
float setting_of(const Design& design, const Door& door, float openness, std::span<const float> state_levels) {
  const std::optional<size_t> state = design.find_state(door.state);
  const float level = state ? state_levels[*state] : 0;
  return level < 0.999F ? std::clamp((openness - level * door.open_in_state) / (1 - level), 0.0F, 1.0F) : door.open;
}

}  // namespace

FrameTap::FrameTap(std::shared_ptr<AcousticScene> scene, bool is_on) : scene_(std::move(scene)), is_on_(is_on) {
  scene_->add_observer(*this);
}

FrameTap::~FrameTap() {
  scene_->remove_observer(*this);
}

void FrameTap::after_update(const SceneFrame& frame, const SceneLevels& levels, const SceneResults& results) {
  // This is a little under a 30th of a second, so that a game at 60 frames a second gives every second frame.
  constexpr double interval_s = 0.033;
  const double time_s = results.time_s;
  const auto listener = std::ranges::find_if(frame.listeners, &ListenerInput::handle);
  if (!is_on_ || time_s < next_time_s_ || listener == frame.listeners.end()) return;
  next_time_s_ = time_s + interval_s;

  const SceneStats stats = results.stats.read();
  Copy copy{{time_s, listener->head, stats.update_ms, stats.cache_bytes}};
  const size_t listener_slot = slot_of(listener->handle);
  for (const std::unique_ptr<PlacedLevel>& level : levels.all()) {
    const World::Moment& moment = level->moment();
    copy.frame.levels.push_back(
        {level->handle, level->place(), moment.bake->inputs.geometry_hash, moment.bake->file_hash});
    copy.levels.push_back(
        {level->handle, level->weak_world(), moment.design, moment.state_levels, moment.door_openness});
    if (level->handle != levels.main_level(listener_slot)) continue;
    std::swap(copy.frame.levels.front(), copy.frame.levels.back());
    std::swap(copy.levels.front(), copy.levels.back());
  }
  copy.frame.emitters.reserve(frame.emitters.size());
  for (const EmitterInput& emitter : frame.emitters) {
    if (emitter.handle != 0)
      copy.frame.emitters.push_back(
          copy_of(emitter, results.pairs[results.pair_of(slot_of(emitter.handle), listener_slot)], time_s));
  }
  copies_.try_enqueue(std::move(copy));
}

void FrameTap::complete(LevelCopy& copy, FrameLevel& level) const {
  const Design& design = *copy.design;
  const auto known = std::ranges::find(taken_levels_, copy.design, &LevelCopy::design);
  level.design_hash = copy.design_hash = known != taken_levels_.end() ? known->design_hash : fingerprint_of(design);
  for (size_t number = 0; number < design.doors().size(); ++number) {
    const Door& door = design.doors()[number];
    const float open = setting_of(design, door, copy.door_openness[number], copy.state_levels);
    if (std::abs(open - door.open) > 1e-4F) level.doors.push_back({door.id.empty() ? door.name : door.id, open});
  }
  const std::shared_ptr<World> world = copy.world.lock();
  auto state_level = copy.state_levels.begin();
  for (const auto& [name, state] : design.states()) {
    const FrameLevel::StateSetting setting{name, *state_level++, world && world->state(name).is_on};
    if (setting.is_on || setting.level > 0) level.states.push_back(setting);
  }
}

std::optional<GameFrame> FrameTap::take() {
  Copy copy;
  if (!copies_.try_dequeue(copy)) return std::nullopt;
  for (size_t level = 0; level < copy.levels.size(); ++level) complete(copy.levels[level], copy.frame.levels[level]);
  taken_levels_ = std::move(copy.levels);
  return std::move(copy.frame);
}

std::shared_ptr<World> FrameTap::world_of(SceneHandle level) const {
  const auto found = std::ranges::find(taken_levels_, level, &LevelCopy::handle);
  return found != taken_levels_.end() ? found->world.lock() : nullptr;
}

}  // namespace earshot
