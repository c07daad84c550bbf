#include "core/runtime/scene/scene_levels.h"

#include <functional>

namespace earshot {

void SceneSwitches::apply_to(World& world, const Design& known) const {
  for (const auto& entry : doors) {
    const auto is_named = [&](const Door& door) { return door.name == entry.first || door.id == entry.first; };
    if (std::ranges::none_of(known.doors(), is_named)) world.set_door(entry.first, entry.second);
  }
  for (const auto& [name, is_on] : states) {
    if (!known.find_state(name)) world.set_state(name, is_on, true);
  }
}

PlacedLevel* SceneLevels::find(SceneHandle handle) const {
  const auto found = std::ranges::find(levels_, handle, &PlacedLevel::handle);
  return found != levels_.end() ? found->get() : nullptr;
}

SceneHandle SceneLevels::add(std::unique_ptr<PlacedLevel> level) {
  level->handle = ++last_handle_;
  levels_.push_back(std::move(level));
  follow_reverbs();
  ++revision_;
  return last_handle_;
}

std::unique_ptr<PlacedLevel> SceneLevels::remove(SceneHandle handle) {
  const auto found = std::ranges::find(levels_, handle, &PlacedLevel::handle);
  if (found == levels_.end()) return nullptr;
  std::unique_ptr<PlacedLevel> level = std::move(*found);
  levels_.erase(found);
  follow_reverbs();
  ++revision_;
  return level;
}

void SceneLevels::move(SceneHandle handle, const Placement& place) {
  PlacedLevel* level = find(handle);
  if (level == nullptr || level->place() == place) return;
  level->move_to(place);
  ++revision_;
}

void SceneLevels::advance(float step_s) {
  for (const std::unique_ptr<PlacedLevel>& level : levels_) {
    // A world that is placed several times advances only once.
    const auto shares_world = [&](const auto& other) { return &other->world() == &level->world(); };
    if (*std::ranges::find_if(levels_, shares_world) == level) level->world().advance(step_s);
  }
}

std::vector<std::pair<PlacedLevel*, std::shared_ptr<const Design>>> SceneLevels::follow_worlds() {
  std::vector<std::pair<PlacedLevel*, std::shared_ptr<const Design>>> replaced;
  for (const std::unique_ptr<PlacedLevel>& level : levels_) {
    const std::shared_ptr<const Design> before = level->moment().design;
    if (level->follow_world()) ++revision_;
    if (level->moment().design != before) replaced.emplace_back(level.get(), before);
  }
  if (!replaced.empty()) follow_reverbs();
  return replaced;
}

void SceneLevels::follow_reverbs() {
  std::vector<std::shared_ptr<const Design>> designs(levels_.size());
  std::ranges::transform(levels_, designs.begin(), [](const auto& level) { return level->moment().design; });
  if (!std::ranges::all_of(designs, [&](const auto& design) { return reverbs_->has_sets_of(*design); })) {
    auto merged = std::make_shared<SceneReverbs>(*reverbs_, designs);
    if (merged->routing().sets() != reverbs_->routing().sets()) reverbs_ = std::move(merged);
  }
  for (const std::unique_ptr<PlacedLevel>& level : levels_)
    level->set_reverb_numbers(reverbs_->numbers_for(*level->moment().design));
}

float SceneLevels::weigh(size_t listener_slot, Vec3 listener) {
  std::vector<Weight>& weights = weights_[listener_slot];
  earlier_weights_.swap(weights);
  weights.clear();
  for (const std::unique_ptr<PlacedLevel>& level : levels_)
    weights.push_back({level->handle, levels_.size() > 1 ? level->coverage_of(listener_slot, listener) : 1});
  if (weights.empty()) return earlier_weights_.empty() ? 0 : 1;
  std::ranges::sort(weights, std::greater(), &Weight::share);
  // A level with a tiny share is not worth its queries. Lowering all shares lets it drop out gradually.
  const float negligible = 0.02F * weights.front().share;
  std::erase_if(weights, [&](const Weight& weight) { return weight.share < negligible; });
  float total = 0;
  for (Weight& weight : weights) total += weight.share -= negligible;
  float changed = 0;
  for (Weight& weight : weights) {
    weight.share /= total;
    const auto earlier = std::ranges::find(earlier_weights_, weight.level, &Weight::level);
    changed += std::max(weight.share - (earlier != earlier_weights_.end() ? earlier->share : 0), 0.0F);
  }
  return changed;
}

MovingResult SceneLevels::hear(const EmitterInput& emitter, size_t listener_slot, Vec3 listener) {
  const Vec3 straight = unit_or(emitter.position - listener, facing(0));
  const auto part_from = [&](const Design& design, const Answer& answer, const Mix& mix) {
    Mix at_full_level = mix;
    at_full_level.wet_db = 0;
    return SmoothPart{mix, answer.acoustics.direction, straight, ReverbSends::of(reverbs_->routing(), at_full_level),
                      design.categories()[design.find_category(emitter.traits->category).value_or(0)]
                          .settings[Setting::send_range_db]};
  };
  MovingResult result;
  float total = 0;
  float largest = 0;
  for (const auto& [handle, share] : weights_[listener_slot]) {
    PlacedLevel& level = *find(handle);
    // Of two levels that cover the listener, the one that also holds the emitter knows more about its sound.
    const float weight = share * (0.1F + level.insideness_of(emitter.position));
    const auto [answer, mix] = level.hear(emitter, listener_slot, listener);
    total += weight;
    result.to = result.to.blended_with(part_from(*level.moment().design, answer, mix), weight / total);
    if (weight <= largest) continue;
    largest = weight;
    result.level = handle;
    result.answer = answer;
  }
  if (result.level != 0) return result;
  const float distance_m = glm::distance(emitter.position, listener);
  result.answer = {Status::not_baked,
                   {.initial_db = 0,
                    .delay_s = distance_m / speed_of_sound_m_s,
                    .direction = straight,
                    .initial_low_db = 0,
                    .initial_high_db = 0},
                   distance_m};
  const Answer free_field{Status::ok, result.answer.acoustics, distance_m};
  result.to =
      part_from(no_design_, free_field, no_design_.mix(free_field, emission_in({}, no_design_, emitter, listener)));
  return result;
}

EchoTaps SceneLevels::echoes_at(size_t listener_slot, const Placement& head) const {
  const std::vector<Weight>& weights = weights_[listener_slot];
  return weights.empty() ? EchoTaps() : find(weights.front().level)->echoes_at(head);
}

}  // namespace earshot
