#include "core/audition/listening.h"

#include <numbers>

namespace earshot {

Listening Listening::with_states(std::shared_ptr<const Design> design, std::span<const std::string> states_on) {
  Listening listening{std::move(design)};
  for (const auto& [name, state] : listening.design->states()) {
    listening.state_levels.push_back(std::ranges::count(states_on, name) > 0 ? 1 : 0);
  }
  return listening;
}

const Design& Listening::design_in_use() const {
  static const Design none;
  return mode == ListeningMode::designed ? *design : none;
}

size_t Listening::category_in_use(size_t category) const {
  return mode == ListeningMode::designed ? category : category_named(physical_category);
}

Mix Listening::mix(const Answer& answer, Emission emission, DesignTrace* trace) const {
  emission.category = category_in_use(emission.category);
  if (mode != ListeningMode::off) return design_in_use().mix(answer, emission, state_levels, trace);
  const Answer free_field{
      Status::ok, {.initial_db = 0, .outdoorness = answer.acoustics.outdoorness}, answer.straight_m};
  return design_in_use().mix(free_field, emission, {}, trace);
}

float Listening::door_openness(size_t door, double time_s) const {
  if (mode == ListeningMode::off) return 1;
  const Door& stored = design->doors().at(door);
  const double cycled = stored.cycle_s > 0 ? (1 - std::cos(2 * std::numbers::pi * time_s / stored.cycle_s)) / 2 : 0;
  const auto swing = door_swings.find(stored.id);
  const float swung = std::abs(static_cast<float>(cycled) - (swing != door_swings.end() ? swing->second : 0));
  // It swings to whichever end is further from where it stands.
  return design->door_openness(door, std::lerp(stored.open, stored.open < 0.5F ? 1.0F : 0.0F, swung), state_levels);
}

void Listening::set_doors_of(Query& query, double time_s) const {
  std::vector<float> openness(design->doors().size());
  for (size_t door = 0; door < openness.size(); ++door) openness[door] = door_openness(door, time_s);
  query.set_doors(design->doors(), openness);
}

StateBoard::StateBoard(const Listening& listening) {
  auto state = listening.design->states().begin();
  for (const float level : listening.state_levels) fades_[state++->first] = {level > 0.5F, level};
}

bool StateBoard::advance(const Design& design, float step_s) {
  bool was_fading = false;
  for (auto& [name, fade] : fades_) {
    was_fading |= fade.is_moving();
    fade.advance(step_s, design.states().contains(name) ? design.states().at(name).fade_s : 0);
  }
  return was_fading;
}

std::vector<float> StateBoard::levels_for(const Design& design) const {
  std::vector<float> levels;
  levels.reserve(design.states().size());
  for (const auto& [name, state] : design.states()) levels.push_back(fade_of(name).level);
  return levels;
}

}  // namespace earshot
