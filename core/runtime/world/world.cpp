#include "core/runtime/world/world.h"

#include <utility>

namespace earshot {

World::World(std::shared_ptr<const Design> design, std::span<const float> state_levels)
    : design_(std::move(design)), fades_(design_->states().size()), door_settings_(design_->doors().size()) {
  for (size_t state = 0; state < std::min(fades_.size(), state_levels.size()); ++state) {
    fades_[state] = {state_levels[state] > 0.5F, state_levels[state]};
  }
}

std::shared_ptr<const Bake> World::bake() const {
  const std::scoped_lock lock(mutex_);
  return bake_;
}

void World::set_bake(std::shared_ptr<const Bake> bake) {
  const std::scoped_lock lock(mutex_);
  // Swapping frees the old bake after the mutex has been released.
  std::swap(bake_, bake);
  ++revision_;
}

void World::set_design(const DesignData& data) {
  const std::shared_ptr<const Bake> baked = bake();
  set_design(std::make_shared<Design>(data, baked ? baked->rooms : nullptr));
}

void World::set_design(std::shared_ptr<const Design> design) {
  std::vector<StateFade> fades(design->states().size());
  std::vector<std::optional<float>> settings(design->doors().size());
  const std::scoped_lock lock(mutex_);
  auto fade = fades.begin();
  for (const auto& [name, state] : design->states()) *fade++ = find_fade(name);
  const std::vector<Door>& old_doors = design_->doors();
  std::ranges::transform(design->doors(), settings.begin(), [&](const Door& door) {
    // Most doors keep their place in the list, which saves searching for each.
    const auto place = static_cast<size_t>(&door - design->doors().data());
    if (place < old_doors.size() && !door.id.empty() && old_doors[place].id == door.id) return door_settings_[place];
    auto before = door.id.empty() ? old_doors.end() : std::ranges::find(old_doors, door.id, &Door::id);
    if (before == old_doors.end()) before = std::ranges::find(old_doors, door.name, &Door::name);
    return before != old_doors.end() ? door_settings_[before - old_doors.begin()] : std::nullopt;
  });
  std::swap(design_, design);
  std::swap(fades_, fades);
  door_settings_ = std::move(settings);
  // After the swaps, `design` and `fades` hold the old values.
  auto old_fade = fades.begin();
  for (const auto& [name, state] : design->states()) store_fade(name, *old_fade++);
  ++revision_;
}

void World::set_doors(std::span<const std::optional<float>> settings) {
  const std::scoped_lock lock(mutex_);
  for (size_t door = 0; door < std::min(settings.size(), door_settings_.size()); ++door) {
    if (std::exchange(door_settings_[door], settings[door]) != settings[door]) ++revision_;
  }
}

bool World::set_door(std::string_view name, float open) {
  const std::scoped_lock lock(mutex_);
  bool is_found = false;
  for (size_t door = 0; door < door_settings_.size(); ++door) {
    if (design_->doors()[door].name != name && design_->doors()[door].id != name) continue;
    is_found = true;
    if (std::exchange(door_settings_[door], open) != open) ++revision_;
  }
  return is_found;
}

StateFade World::find_fade(const std::string& name) const {
  if (const std::optional<size_t> state = design_->find_state(name)) return fades_[*state];
  const auto remembered = remembered_fades_.find(name);
  return remembered != remembered_fades_.end() ? remembered->second : StateFade();
}

void World::store_fade(const std::string& name, StateFade fade) {
  if (const std::optional<size_t> state = design_->find_state(name)) {
    fades_[*state] = fade;
    ++revision_;
  } else if (missing_states_ == MissingStates::remember) {
    remembered_fades_[name] = fade;
  }
}

bool World::set_state(const std::string& name, bool on, bool at_once) {
  const std::scoped_lock lock(mutex_);
  StateFade fade = find_fade(name);
  fade.is_on = on;
  if (at_once) fade.level = on ? 1 : 0;
  store_fade(name, fade);
  return design_->find_state(name).has_value();
}

void World::copy_state(const std::string& from, const std::string& to) {
  const std::scoped_lock lock(mutex_);
  store_fade(to, find_fade(from));
}

void World::reset_states() {
  const std::scoped_lock lock(mutex_);
  std::ranges::fill(fades_, StateFade());
  remembered_fades_.clear();
  ++revision_;
}

StateFade World::state(const std::string& name) const {
  const std::scoped_lock lock(mutex_);
  return find_fade(name);
}

bool World::advance(float step_s) {
  const std::scoped_lock lock(mutex_);
  auto fade = fades_.begin();
  for (const auto& [name, state] : design_->states()) {
    if (fade->is_moving()) ++revision_;
    fade++->advance(step_s, state.fade_s);
  }
  // A state that the design does not have has no fade time, so it arrives at once.
  for (auto& [name, remembered] : remembered_fades_) remembered.advance(step_s, 0);
  return std::ranges::any_of(fades_, &StateFade::is_moving);
}

bool World::update(Moment& moment) const {
  const std::scoped_lock lock(mutex_);
  if (moment.revision == revision_) return false;
  moment.bake = bake_;
  moment.design = design_;
  moment.state_levels.resize(fades_.size());
  std::ranges::transform(fades_, moment.state_levels.begin(), &StateFade::level);
  moment.door_openness.resize(door_settings_.size());
  for (size_t door = 0; door < door_settings_.size(); ++door) {
    moment.door_openness[door] =
        design_->door_openness(door, door_settings_[door].value_or(design_->doors()[door].open), moment.state_levels);
  }
  moment.revision = revision_;
  return true;
}

}  // namespace earshot
