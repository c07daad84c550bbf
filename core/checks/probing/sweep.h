// Samples the acoustics at listener positions all over a level.
#pragma once

#include <functional>
#include <span>

#include "core/checks/inspection.h"

namespace earshot {

/// A listener on the walkable surface, all of whose probes are baked.
struct ListenerSample {
  Int2 cell{0};  ///< The X and Z indices in the sampling grid.
  ListenerStencil listener;
  /// The answer for the listener's own sound: a test source that represents all nearby sounds.
  Answer own;
  bool is_border = false;  ///< The sample belongs to the next patch, and is included only as a neighbour.

  [[nodiscard]] Vec3 ear() const { return listener.position; }
};

/// Returns the position of a listener's own sound, a test source just below the ear.
inline Vec3 own_sound_of(Vec3 ear) {
  return ear - 0.8F * world_up;
}

/// Returns the mix for the listener's own sound at this sample.
inline Mix own_mix(const ListenerSample& sample, const Listening& listening, size_t category) {
  return listening.mix(sample.own, {own_sound_of(sample.ear()), sample.ear(), category});
}

/// Returns the level of the dry and wet energies summed.
inline float loudness_db(const Mix& mix) {
  return sum_db(mix.direct_db(), mix.wet_db);
}

/// Returns a phrase for messages, such as " in the low band". It is empty for the mid band.
std::string words_for(Band band);

/// Returns up to `count` sources, sorted by the distance of their start positions from `point`. Sources that follow the
/// listener are excluded.
std::vector<const Source*> nearest_sources(const Project& project, Vec3 point, size_t count);

/// Samples the floors on a square grid with the spacing `step_m`. Calls `visit` for one patch of the grid at a time, to
/// limit memory. A patch's samples are sorted by cell, by X and then by Z.
void sweep_floors(Inspection& inspection, float step_m,
                  const std::function<void(std::span<const ListenerSample>)>& visit);

/// A combination of game states in which the design is checked.
struct Situation {
  Listening listening;
  std::vector<std::string> states;  ///< The game states that are on.
  std::string words;                ///< A phrase for messages, such as ` while "fight" is on`, or empty.
  Box reach;                        ///< Outside this box, the situation sounds the same as the first one.
};

/// Returns the situation with the current game states. It is followed by one situation for each state that a volume
/// depends on, with that state toggled.
std::vector<Situation> situations_of(const Listening& listening);
/// Returns the indices of the default category and of every category that a source or a volume names.
std::vector<size_t> categories_in_use(const Project& project, const Design& design);

/// Calls `visit(sample, situation, category, mix)` for the listener's own sound at each sample, for each category in
/// use and each situation that can affect the sample.
void sweep_own_sounds(Inspection& inspection, float step_m,
                      const std::function<void(const ListenerSample&, const Situation&, size_t, const Mix&)>& visit);
/// Returns the Spot that reproduces one result of sweep_own_sounds().
Spot own_spot(const ListenerSample& sample, const Situation& situation, size_t category);

}  // namespace earshot
