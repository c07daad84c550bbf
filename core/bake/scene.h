#pragma once

#include <functional>

#include "core/bake/probe_engine.h"
#include "core/bake/surface.h"
#include "core/level/level.h"
#include "core/runtime/format/bake.h"

namespace earshot {

/// Everything that a probe's simulation depends on, except its position and quality. A scene is cheap to copy.
class Scene {
 public:
  /// scene_of() chooses the engine from the project. The engine must outlive the scene.
  Scene(std::shared_ptr<const Level> imported, const Project& project, const ProbeEngine& probe_engine);

  std::shared_ptr<const Level> level;
  const ProbeEngine* engine;
  std::vector<Surface> surfaces;  ///< The properties of each of the level's materials, without clutter.
  /// The absorption of each material for the wave solver: that of the low band if the engine uses all octaves, and
  /// otherwise that of the project's chosen octave.
  std::vector<float> absorptions;
  bool has_transmission = false;

  /// A part of the level with one amount of clutter.
  struct Zone {
    TurnedBox box;
    float clutter = 0;
    std::vector<float> admittances;  ///< The admittance of each material, relative to that of air.
  };
  std::vector<Zone> zones;  ///< The last zone that contains a point applies. The first zone contains everything.
  BakeInputs inputs;

  /// Returns the admittance of a surface of `material`, with the clutter at `air`, a point in front of the surface.
  [[nodiscard]] float admittance_at(Vec3 air, uint32_t material) const { return zone_at(air).admittances[material]; }
  [[nodiscard]] const Zone& zone_at(Vec3 point) const;

  /// Returns the transmission loss of the level's triangles, or null if no sound passes through walls.
  [[nodiscard]] std::shared_ptr<const WallLosses> wall_losses() const;

  /// Returns the level's rooms with the project's edits. The first call finds them, which may take seconds.
  [[nodiscard]] std::shared_ptr<const RoomMap> rooms() const;

  /// Returns the data that the engine shares among all probes of the scene. The first call makes it with `make`.
  [[nodiscard]] const void* engine_data(const std::function<std::shared_ptr<const void>()>& make) const;

  struct Surroundings {
    IndexBox emitters;
    uint64_t hash = 0;  ///< Equal for two scenes in which the probe gives the same result.
  };
  /// Returns the probe's emitter region and the hash of its inputs. The result is cached for each position.
  [[nodiscard]] Surroundings around(Vec3 probe) const { return around(probe, engine->uses_all_octaves()); }
  /// Finds around() for all of the probes, on every core. For a large level, the results are kept in the user's cache.
  void survey(std::span<const Vec3> probes) const;
  /// Returns the RayReach of a probe whose rays passed through these columns.
  [[nodiscard]] RayReach ray_reach_of(Vec3 probe, std::vector<RayReach::Column> columns) const;
  /// Returns whether the level around the probe is unchanged since the probe was baked. If not, the probe is stale.
  [[nodiscard]] bool fits(const ProbePointer& probe) const;
  /// Returns whether a bake may keep the probe instead of simulating it. A probe from another engine, or from another
  /// version of the engine, is not stale, but a bake replaces it.
  [[nodiscard]] bool can_reuse(const ProbePointer& probe) const {
    return fits(probe) && probe->summary().simulation.engine == engine->id();
  }

 private:
  [[nodiscard]] Surroundings around(Vec3 probe, bool in_all_octaves) const;
  /// Writes the hash of the triangles that overlap `box`, and the clutter zones that do.
  void write_contents(const Box& box, bool in_all_octaves, ByteWriter& writer) const;

  struct Cache;
  std::shared_ptr<Cache> cache_;
};

/// Returns a hash of the settings that choose the probes and their quality.
uint64_t hash_of_settings(const BakeSettings& settings, const Level& level);

/// Simulates one probe with the scene's engine, on the calling thread. Returns null if it was stopped.
ProbePointer simulate_probe(const Scene& scene, Vec3 position, Quality quality, const std::stop_token& stop = {},
                            ProbeCost* cost = nullptr);

/// Returns the admittance of a wall with the given random-incidence absorption, by inverting Paris's formula. The
/// formula's maximum absorption is 0.95, so higher values are clamped.
float admittance_for(float absorption);

/// Returns the number of baked probes whose surroundings have changed since they were simulated.
size_t count_stale_probes(const Bake& bake, const Scene& scene);

/// Returns the names of the inputs that have changed since the bake, such as "geometry", as JSON output lists them. The
/// list is empty unless the bake is stale.
std::vector<std::string> changes_since(const Bake& bake, const Scene& scene);

/// Returns a sentence that tells the user why the bake is stale, such as "50 probes are out of date because materials
/// changed." Returns an empty string if the bake is not stale.
std::string describe_staleness(const Bake& bake, const Scene& scene);

enum class BakeState : uint8_t { none, partial, stale, current };
inline constexpr Names<BakeState, 4> bake_state_names{{"none", "partial", "stale", "current"}};

BakeState state_of(const std::optional<Bake>& bake, const Scene& scene, std::span<const Vec3> layout);

/// Returns the scene's rooms. They are taken from `bake` if that is up to date, which saves searching for them.
std::shared_ptr<const RoomMap> current_rooms(const Scene& scene, const std::optional<Bake>& bake);

/// Returns a bake of `scene` in which no probe is simulated yet.
Bake empty_bake(const Scene& scene, std::vector<Vec3> layout);

}  // namespace earshot
