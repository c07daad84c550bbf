#pragma once

#include <memory>
#include <span>

#include "core/audition/door_animator.h"
#include "core/runtime/query/query.h"
#include "core/runtime/world/world.h"

namespace earshot {

enum class ListeningMode : uint8_t {
  designed,
  physical,  ///< The baked acoustics and doors apply, but categories and volumes do not.
  off,       ///< Only distance attenuation applies, and sound arrives along the straight line.
};
inline constexpr Names<ListeningMode, 3> listening_mode_names{{"designed", "physical", "off"}};

/// A design as it is heard at one moment. Copies are cheap, and a worker may keep one.
struct Listening {
  std::shared_ptr<const Design> design = std::make_shared<Design>();
  ListeningMode mode = ListeningMode::designed;
  std::vector<float> state_levels;  ///< The levels are in the order of the design's states.
  /// How open each of the design's doors is. The list is empty until take() or at_time() has filled it.
  std::vector<float> door_openness;
  /// The animator lets at_time() place the cycling doors at another time.
  DoorAnimator door_animator;

  /// Returns a Listening in which the named game states are fully on, and all others are off.
  static Listening with_states(std::shared_ptr<const Design> design, std::span<const std::string> states_on);

  /// Copies the design, the states' levels and the doors' openness from a World's moment.
  void take(const World::Moment& moment);
  /// Returns a copy whose doors stand as a World would have them `time_s` after playback started.
  [[nodiscard]] Listening at_time(double time_s) const;

  /// Returns a category's index. An unknown name gives the default category.
  [[nodiscard]] size_t category_named(std::string_view name) const { return design->find_category(name).value_or(0); }
  /// Returns the design that applies in the current mode, which is an empty design unless the mode is `designed`.
  [[nodiscard]] const Design& design_in_use() const;
  [[nodiscard]] size_t category_in_use(size_t category) const;
  [[nodiscard]] Mix mix(const Answer& answer, Emission emission, DesignTrace* trace = nullptr) const;

  /// Returns how open a door is heard to be. Every door is open while the mode is `off`.
  [[nodiscard]] float heard_openness(size_t door) const;
  /// Tells a query how open the doors are heard to be. `door_openness` must have been filled.
  void set_doors_of(Query& query) const;
  /// Does the same for the doors as they stand `time_s` after playback started.
  void set_doors_of(Query& query, double time_s) const { at_time(time_s).set_doors_of(query); }
  [[nodiscard]] EchoTaps echo_taps(const EchoWalls& walls) const { return echo_taps_for(design->echoes(), walls); }

  bool operator==(const Listening&) const = default;
};

}  // namespace earshot
