#pragma once

#include <set>

#include "core/audition/listening.h"
#include "core/project/project.h"

namespace earshot {

/// A bus as it stands at one moment, with its names looked up.
struct PlannedBus {
  size_t parent = 0;
  float gain = 1;        ///< Its own fader, with the snapshots and its mute.
  bool is_heard = true;  ///< Not while others are soloed.
  std::optional<size_t> ducked_by;
  float duck_db = 0;
  float threshold_db = 0;
  float attack_s = 0;
  float release_s = 0;

  bool operator==(const PlannedBus&) const = default;
};

/// The master, and then each bus after its parent. One whose parent is missing or in a loop feeds the master.
struct BusPlan {
  std::vector<std::string> names{std::string(master_bus)};
  std::vector<PlannedBus> buses{1};

  /// The master's for one that is unknown.
  [[nodiscard]] size_t number_of(const std::string& name) const;
  /// What a voice on that bus is multiplied by, before any ducking.
  [[nodiscard]] float gain_through(size_t bus) const;

  bool operator==(const BusPlan&) const = default;
};

BusPlan plan_buses(const Project& project, const Listening& listening, const std::set<std::string>& soloed = {});

/// How far the snapshot's state is on.
float level_of(const Snapshot& snapshot, const Listening& listening);

}  // namespace earshot
