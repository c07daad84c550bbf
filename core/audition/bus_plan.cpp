#include "core/audition/bus_plan.h"

#include "core/project/library.h"

namespace earshot {
namespace {

/// Returns each bus's name and its parent's index, in depth-first order, so that a bus is followed by its descendants.
std::vector<std::pair<std::string, size_t>> with_parents_first(const Buses& buses) {
  std::vector<std::pair<std::string, size_t>> order;
  std::vector<std::pair<std::string, size_t>> waiting{{std::string(master_bus), 0}};
  while (!waiting.empty() && order.size() < max_buses) {
    order.push_back(waiting.back());
    waiting.pop_back();
    for (auto child = buses.rbegin(); child != buses.rend(); ++child) {
      const auto& [name, bus] = *child;
      const bool has_parent = buses.contains(bus.parent) && !is_within_bus(buses, bus.parent, name);
      if (name != master_bus && (has_parent ? std::string_view(bus.parent) : master_bus) == order.back().first) {
        waiting.emplace_back(name, order.size() - 1);
      }
    }
  }
  return order;
}

}  // namespace

float level_of(const Snapshot& snapshot, const Listening& listening) {
  const GameStates& states = listening.design->states();
  const size_t state = std::distance(states.begin(), states.find(snapshot.state));
  return state < std::min(states.size(), listening.state_levels.size()) ? listening.state_levels[state] : 0;
}

BusPlan plan_buses(const Project& project, const Listening& listening, const std::set<std::string>& soloed) {
  Buses buses = all_entries(project, &Tuning::buses);
  buses[std::string(master_bus)].parent.clear();
  for (const auto& [name, snapshot] : all_entries(project, &Tuning::snapshots)) {
    for (const auto& [bus, gain_db] : snapshot.gains_db) {
      if (buses.contains(bus)) buses[bus].gain_db += level_of(snapshot, listening) * gain_db;
    }
  }
  const bool any_is_soloed = std::ranges::any_of(soloed, [&](const std::string& name) { return buses.contains(name); });

  BusPlan plan{{}, {}};
  for (const auto& [name, parent] : with_parents_first(buses)) {
    const Bus& bus = buses.at(name);
    const bool is_heard =
        !any_is_soloed || soloed.contains(name) || (!plan.buses.empty() && plan.buses[parent].is_heard);
    plan.names.push_back(name);
    plan.buses.push_back({parent, bus.mute ? 0 : db_to_gain(std::min(bus.gain_db, 2 * max_fader_db)), is_heard,
                          std::nullopt, bus.ducking.gain_db, bus.ducking.threshold_db, bus.ducking.attack_s,
                          bus.ducking.release_s});
  }
  for (size_t number = 0; number < plan.names.size(); ++number) {
    const std::string& key = buses.at(plan.names[number]).ducking.by;
    if (std::ranges::count(plan.names, key) > 0) plan.buses[number].ducked_by = plan.number_of(key);
  }
  return plan;
}

}  // namespace earshot
