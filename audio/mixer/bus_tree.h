#pragma once

#include <span>

#include "audio/dsp/glide.h"
#include "core/base/units.h"
#include "core/runtime/design/planned_buses.h"

namespace earshot {

/// A fixed-size copy of a BusPlan, which can be passed to the audio thread.
struct BusSettings {
  BusSettings() = default;
  BusSettings(const BusPlan& plan, const BusPlan& before);

  std::array<PlannedBus, max_buses> buses;
  size_t count = 1;
  /// The new index of each bus of the previous plan, or nothing if the bus was removed. Editing the tree changes
  /// indices.
  std::array<std::optional<uint8_t>, max_buses> renumbered;
};

/// The faders, ducking and meters of the mix buses. The reverbs are shared, so a bus applies its gain to each of its
/// voices, including their sends, and its meter shows their dry and wet levels together.
class BusTree {
 public:
  BusTree() { set(BusSettings(BusPlan(), BusPlan()), true); }

  void set(const BusSettings& settings, bool at_once);

  /// Returns the gain that the voices on a bus must apply in this block.
  [[nodiscard]] float gain_of(size_t bus) const { return states_[valid_bus(bus)].gain.value(); }
  [[nodiscard]] Block& meter_of(size_t bus) { return states_[valid_bus(bus)].meter; }
  /// Reads and clears the meters, and sets the next block's gains.
  void finish_block();

  /// Returns the bus's peak level since the last call. Any thread may call this.
  float take_peak(size_t bus) { return states_[bus].peak.take(); }
  /// Returns the gain in dB that ducking currently applies to the bus. Any thread may call this.
  [[nodiscard]] float ducking_db(size_t bus) const { return states_[bus].ducking_db; }

 private:
  struct State {
    alignas(vector_bytes) Block meter{};
    Glide gain;
    float held_level_db = silence_db;
    std::atomic<float> ducking_db = 0;
    PeakHold peak;
  };

  [[nodiscard]] size_t valid_bus(size_t bus) const { return bus < settings_.count ? bus : 0; }
  void duck(size_t bus);
  void set_gain_targets();

  BusSettings settings_;
  std::array<State, max_buses> states_;
};

}  // namespace earshot
