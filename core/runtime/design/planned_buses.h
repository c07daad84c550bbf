#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

namespace earshot {

inline constexpr std::string_view master_bus = "master";
inline constexpr size_t max_buses = 64;

/// A bus's settings at one moment, with the names of other buses resolved to indices.
struct PlannedBus {
  size_t parent = 0;
  float gain = 1;        ///< The linear gain of the bus's own fader, including snapshots and mute.
  bool is_heard = true;  ///< False if some bus is soloed, but neither this bus nor any of its ancestors is.
  std::optional<size_t> ducked_by;
  float duck_db = 0;
  float threshold_db = 0;
  float attack_s = 0;
  float release_s = 0;

  bool operator==(const PlannedBus&) const = default;
};

/// All buses, with the master first and each bus after its parent. A bus whose parent is missing, or that is part of a
/// cycle, feeds the master.
struct BusPlan {
  std::vector<std::string> names{std::string(master_bus)};
  std::vector<PlannedBus> buses{1};

  /// Returns a bus's index. An unknown name gives the master's index.
  [[nodiscard]] size_t number_of(const std::string& name) const;
  /// Returns the total gain from a voice on this bus to the output, before any ducking.
  [[nodiscard]] float gain_through(size_t bus) const;

  bool operator==(const BusPlan&) const = default;
};

}  // namespace earshot
