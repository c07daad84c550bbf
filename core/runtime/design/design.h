#pragma once

#include <span>
#include "core/runtime/design/category.h"
#include "core/runtime/design/game_states.h"
#include "core/runtime/design/mix.h"
#include "core/runtime/design/reverb_routing.h"
#include "core/runtime/design/volume_index.h"
#include "core/runtime/design/wall_echo.h"
#include "core/runtime/door.h"

namespace earshot {

/// The stored form of a design: all the tuning that turns Acoustics into a Mix.
struct DesignData {
  Categories categories;
  GameStates states;
  std::vector<Volume> volumes;
  std::string reverb_set{default_reverb_set};  ///< The reverb set that is used wherever no volume names another.
  ReverbSets reverb_sets;                      ///< The user's reverb sets, in addition to the built-in sets.
  std::vector<Door> doors;
  EchoTunings echoes;

  bool operator==(const DesignData&) const = default;
};

/// The properties of one sound that Design::mix() needs in addition to the bake's answer.
struct Emission {
  Vec3 source{0};
  Vec3 listener{0};
  size_t category = 0;  ///< The category's index, from Design::find_category().
  float gain_db = 0;
  float lowpass_hz = open_lowpass_hz;  ///< The cutoff of the sound's own low-pass.
  float highpass_hz = open_highpass_hz;
  float facing_db = 0;  ///< The gain on the dry sound of a source that faces away from the listener.
  /// The low-pass cutoff on the dry sound of a source that faces away from the listener.
  float facing_lowpass_hz = open_lowpass_hz;

  /// Sets the two members above for a source that faces along the unit vector `axis`. The cones' angles are full
  /// angles.
  void apply_cone(Vec3 axis, float inner_deg, float outer_deg, float outer_db, float outer_lowpass_hz);
};

using CurveInputs = ByEnum<CurveInput, float, 7>;

CurveInputs curve_inputs_of(const Answer& answer);

/// A record of each step that Design::mix() took, used to explain the result.
struct DesignTrace {
  enum class Kind : uint8_t { physics, fallback, doors, volume_inputs, setting, curve, volume_outputs, source };
  struct Step {
    Kind kind = Kind::physics;
    /// Depending on `kind`: the Gap, the door's index, the Setting, or the index in FullCategory::curves.
    size_t number = 0;
    Mix after;
  };
  struct VolumeWeight {
    size_t number = 0;  ///< The index in Design::volumes().
    float by_place = 0;
    float by_state = 1;
  };

  CurveInputs inputs;  ///< The input values at which the curves were evaluated.
  std::vector<VolumeWeight> volumes;
  std::vector<Step> steps;
};

/// A design that is ready to be applied. Immutable, so any number of threads may share one.
class Design {
 public:
  /// Without the level's `rooms`, a volume that is a room has no effect.
  explicit Design(const DesignData& data = {}, const std::shared_ptr<const RoomMap>& rooms = {});

  /// Returns all categories: `default`, `physical`, and then the rest sorted by name.
  [[nodiscard]] const std::vector<FullCategory>& categories() const { return categories_; }
  /// Returns the category's index in categories(), or nothing if there is none. An empty name means `default`.
  [[nodiscard]] std::optional<size_t> find_category(std::string_view name) const;
  /// Returns all game states, including those that are only named by a volume or a door.
  [[nodiscard]] const GameStates& states() const { return states_; }
  [[nodiscard]] std::optional<size_t> find_state(const std::string& name) const;
  [[nodiscard]] const std::vector<Volume>& volumes() const { return index_.volumes(); }
  [[nodiscard]] const VolumeIndex& volume_index() const { return index_; }
  /// Returns the names of the reverb sets in use, in the order of Mix::set_shares. There are at most max_reverb_sets; a
  /// volume that names a further set does not change the reverb set.
  [[nodiscard]] const std::vector<std::string>& reverb_sets() const { return reverb_sets_; }
  [[nodiscard]] const ReverbRouting& reverb() const { return reverb_; }
  /// Returns the name of a bus in the exports and the C API, such as "Earshot_default_indoor_3".
  [[nodiscard]] std::string name_of(const ReverbBus& bus) const;
  [[nodiscard]] const std::vector<Door>& doors() const { return doors_; }
  [[nodiscard]] const EchoTunings& echoes() const { return echoes_; }

  /// Returns how far a door is open once its game state is applied. `open` is its openness while the state is off.
  [[nodiscard]] float door_openness(size_t door, float open, std::span<const float> state_levels) const;

  /// Applies the design to the bake's answer for one sound. `state_levels` is in the order of states(), and states
  /// beyond its end count as off. Does not allocate unless `trace` is given.
  [[nodiscard]] Mix mix(const Answer& answer, const Emission& emission, std::span<const float> state_levels = {},
                        DesignTrace* trace = nullptr) const;

 private:
  struct Overrides;
  /// The categories, state and reverb set that a volume names, resolved to indices.
  struct Links {
    std::vector<bool> categories;  ///< Whether the volume applies to each category. Empty if it applies to all.
    std::optional<size_t> state;
    std::optional<size_t> reverb_set;
  };

  Links link(const Volume& volume);
  [[nodiscard]] Overrides overrides_for(const Emission& emission, std::span<const float> state_levels,
                                        DesignTrace* trace) const;

  std::vector<FullCategory> categories_;
  GameStates states_;
  std::vector<std::string> reverb_sets_;
  VolumeIndex index_;
  std::vector<Links> links_;
  ReverbRouting reverb_;
  std::vector<Door> doors_;
  std::vector<std::optional<size_t>> door_states_;
  EchoTunings echoes_;
};

}  // namespace earshot
