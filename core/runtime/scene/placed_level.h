#pragma once

#include "core/runtime/query/query.h"
#include "core/runtime/scene/scene_inputs.h"
#include "core/runtime/world/world.h"

namespace earshot {

/// Returns what a design needs to know of an emitter, without its gain, in the space of a level that stands at `place`.
Emission emission_in(const Placement& place, const Design& design, const EmitterInput& emitter, Vec3 listener);

/// A world with its place in a scene, and a Query for each of the scene's listeners. Not thread-safe.
class PlacedLevel {
 public:
  /// Prepares the path searches, which is slow.
  PlacedLevel(std::shared_ptr<World> world, const Placement& place, size_t max_listeners);

  [[nodiscard]] World& world() const { return *world_; }
  [[nodiscard]] std::weak_ptr<World> weak_world() const { return world_; }
  [[nodiscard]] const World::Moment& moment() const { return moment_; }
  [[nodiscard]] const Placement& place() const { return place_; }
  [[nodiscard]] size_t cache_bytes() const;

  /// Takes over the world's bake, design, doors and states. Returns whether any of them has changed.
  bool follow_world();
  void move_to(const Placement& place) { place_ = place; }
  /// Sets which of the scene's reverb sets each of the design's sets is.
  void set_reverb_numbers(const std::array<size_t, max_reverb_sets>& numbers) { reverb_numbers_ = numbers; }

  /// Returns how well the level covers a listener: up to 1 among its probes, and nearly 0 outside it.
  float coverage_of(size_t listener_slot, Vec3 listener);
  /// Returns how far a point is within the level's outline: 1 well inside, 0.5 on the outline and 0 well outside.
  [[nodiscard]] float insideness_of(Vec3 point) const;

  /// Returns the answer and the mix, with their directions in the scene's space and the scene's reverb sets.
  std::pair<Answer, Mix> hear(const EmitterInput& emitter, size_t listener_slot, Vec3 listener);
  [[nodiscard]] EchoTaps echoes_at(const Placement& head) const;
  void prefetch(Vec3 listener, float radius_m);

  SceneHandle handle = 0;

 private:
  struct Ears {
    Query query;
    std::optional<ListenerStencil> stencil;
    std::vector<PathMemory> paths;  ///< One for each emitter's slot.
  };
  const ListenerStencil& stencil_of(Ears& ears, Vec3 listener) const;

  std::shared_ptr<World> world_;
  World::Moment moment_;
  Placement place_;
  std::vector<Ears> ears_;
  std::array<size_t, max_reverb_sets> reverb_numbers_{};
};

}  // namespace earshot
