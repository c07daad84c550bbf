#pragma once

#include <mutex>

#include "core/runtime/design/design.h"
#include "core/runtime/format/bake.h"

namespace earshot {

/// A level while a game or the editor runs: its bake, its design, and the current values of its doors and game states.
/// Any thread may call any function.
class World {
 public:
  /// A copy of everything that can change, taken at one moment.
  struct Moment {
    std::shared_ptr<const Design> design = std::make_shared<Design>();
    std::vector<float> state_levels;   ///< One level for each of the design's states, from 0 (off) to 1 (on).
    std::vector<float> door_openness;  ///< One value for each of the design's doors, from 0 (shut) to 1 (open).
    std::shared_ptr<const Bake> bake;  ///< The bake is null while the world has none.
    uint64_t revision = 0;
  };

  /// What the world does with a game state that the current design does not have.
  enum class MissingStates : uint8_t {
    forget,    ///< The state is off if a later design has it.
    remember,  ///< The state keeps its switch for a later design. Undo and comparing two designs need this.
  };

  explicit World(Bake bake) : bake_(std::make_shared<Bake>(std::move(bake))) {}
  /// Starts with no bake and an empty design.
  explicit World(MissingStates missing_states) : missing_states_(missing_states) {}
  /// Starts with no bake, and with the design's states at these levels. A state above 0.5 is switched on.
  World(std::shared_ptr<const Design> design, std::span<const float> state_levels);

  /// Returns null while the world has no bake.
  [[nodiscard]] std::shared_ptr<const Bake> bake() const;
  /// Replaces the bake, as the editor does whenever more probes have been simulated.
  void set_bake(std::shared_ptr<const Bake> bake);

  /// Replaces the design. States keep their values by name, and doors by id or else by name. Volumes that are rooms are
  /// placed in the current bake's rooms.
  void set_design(const DesignData& data);
  void set_design(std::shared_ptr<const Design> design);

  /// Sets how open the door with this name or id is, from 0 to 1. Returns whether the design has such a door.
  bool set_door(std::string_view name, float open);
  /// Sets all doors at once, in the design's order. A door without a value is as open as the design says.
  void set_doors(std::span<const std::optional<float>> settings);

  /// Switches a state, which then fades unless `at_once` is set. Returns whether the design has the state.
  bool set_state(const std::string& name, bool on, bool at_once);
  /// Gives the state `to` the switch and the level of the state `from`. Call this before a design renames a state.
  void copy_state(const std::string& from, const std::string& to);
  /// Switches every state off at once.
  void reset_states();
  /// Returns a state's switch and level. An unknown state is off.
  [[nodiscard]] StateFade state(const std::string& name) const;

  /// Moves the states' fades on by `step_s`. Returns whether any state is still fading.
  bool advance(float step_s);

  /// Brings `moment` up to date. Returns whether it was out of date.
  bool update(Moment& moment) const;

 private:
  /// The caller of these two functions must hold the mutex.
  [[nodiscard]] StateFade find_fade(const std::string& name) const;
  void store_fade(const std::string& name, StateFade fade);

  MissingStates missing_states_ = MissingStates::forget;
  mutable std::mutex mutex_;
  std::shared_ptr<const Bake> bake_;
  std::shared_ptr<const Design> design_ = std::make_shared<Design>();
  std::vector<StateFade> fades_;
  std::map<std::string, StateFade> remembered_fades_;
  std::vector<std::optional<float>> door_settings_;
  uint64_t revision_ = 1;
};

}  // namespace earshot
