#pragma once

#include <optional>
#include <span>

#include "core/runtime/acoustics.h"
#include "core/runtime/paths/path_finder.h"
#include "core/runtime/paths/path_memory.h"

namespace earshot {

/// One way from the listener to a source.
struct Route {
  Bends path;
  std::vector<size_t> doors;  ///< The indices of the doors that the path passes, starting at the listener.
};

/// Computes how doors attenuate and filter a sound, by dividing its energy among all its routes, both through doors and
/// around them. docs/paths.md gives the rule. Not thread-safe.
class DoorRoutes {
 public:
  /// `open` must find paths with every door open, and must outlive this object.
  DoorRoutes(PathFinder& open, std::vector<Doorway> doorways);

  /// The share of the energy that one door transmits in each band, and the cutoff of the door's low-pass.
  struct DoorTransmission {
    BandValues energy{{1, 1, 1}};
    float lowpass_hz = open_lowpass_hz;

    static DoorTransmission of(const Door& door, float openness);
    bool operator==(const DoorTransmission&) const = default;
  };
  /// Sets the doors' current transmissions, one for each doorway that the constructor was given.
  void set_transmissions(std::span<const DoorTransmission> transmissions);

  /// Searches the paths from every door, which effect() otherwise does as it needs them.
  void prepare();

  /// Returns the doors' effect on the sound from `source` to `listener`. `path` is the shortest path from the listener
  /// to the source with all doors open. `direction` comes in as the arrival direction with all doors open, and is
  /// turned toward the routes that still carry sound.
  DoorEffect effect(Vec3 source, Vec3 listener, const Bends& path, Vec3& direction, PathMemory& memory);

  /// Returns the route that carries the most energy from `source` to `listener`, or nothing if there is no route.
  std::optional<Route> strongest_route(Vec3 source, Vec3 listener);

 private:
  /// Sums over a set of routes. Each route is weighted by its energy with all doors open, which falls with the route's
  /// length and detour. The `open_` members use that weight alone. The other members multiply it by the share of the
  /// energy that the route's doors transmit.
  struct RouteSums {
    double open_energy = 0;
    double energy = 0;
    double low_energy = 0;  ///< The energy in the low band. The other members are of the mid band.
    double high_energy = 0;
    double lowpass_sum_hz = 0;
    glm::dvec3 open_direction{0};
    glm::dvec3 direction{0};

    static RouteSums toward(Vec3 direction);
    void add(const RouteSums& other, double weight);
    void pass(const DoorTransmission& door);
  };
  /// A step of a route that starts at a face of one door, crosses the air to a second door and passes through it. A
  /// face is a point just in front of or behind a doorway. `face` is the one on the far side of the second door.
  struct FaceLink {
    size_t face = 0;
    float length_m = 0;
  };
  /// A point just in front of or behind a doorway. Door N has the faces 2N and 2N + 1.
  struct Face {
    Vec3 position{0};
    Airways::EntryNodes entry_nodes;
    std::optional<PathTree> tree;
    std::optional<std::vector<FaceLink>> links;
  };
  /// The routes from the listener that pass through a door and end at `face`, on the door's far side.
  struct Arrival {
    size_t face = 0;
    float shortest_m = infinity;
    RouteSums sums;
    size_t most_closed_door = 0;  ///< The door that transmits least on the shortest of these routes.
    /// The face from which most of the energy comes, and that energy. There is no face if it comes from the listener.
    std::optional<size_t> strongest_from;
    double strongest_energy = 0;
  };
  struct CachedArrivals {
    Vec3 listener{0};
    std::vector<Arrival> arrivals;  ///< Sorted by route length, shortest first.
    bool is_exact = true;
  };

  const std::vector<FaceLink>& links_from(size_t face);
  /// Returns the approximate path from a face to `to` with all doors shut, or nothing if there is no path.
  /// `entry_nodes` belong to `to`: they are the nearest nodes of the air graph that `to` can see.
  std::optional<PathTree::Way> way_from(Face& face, const Airways::EntryNodes& entry_nodes, Vec3 to);
  /// Returns, for each face, the route from the listener that passes through no door but the face's own.
  std::vector<Arrival> first_arrivals(Vec3 listener);
  /// Continues the first arrivals through any number of doors. Returns those of the faces that can be reached, shortest
  /// first.
  std::vector<Arrival> all_arrivals(std::vector<Arrival> arrivals);
  /// Returns all_arrivals(), from the cache if possible.
  const std::vector<Arrival>& arrivals_from(Vec3 listener);
  /// Like effect(), but without blending between the two sides of a doorway that the source or the listener is in.
  DoorEffect effect_between_points(Vec3 source, Vec3 listener, const Bends& path, Vec3& direction, PathMemory& memory);
  /// Returns the shortest route that passes no door, unless its weight would be below `least_weight`.
  PathMemory::DoorlessRoute doorless_route(Vec3 source, Vec3 listener, double least_weight, PathMemory& memory);

  std::vector<Doorway> doorways_;
  std::vector<Box> blend_bounds_;  ///< The bounds of the zone around each doorway in which its two sides are blended.
  PathFinder finder_;              ///< Finds paths with all doors shut.
  std::vector<Face> faces_;
  std::vector<DoorTransmission> transmissions_;
  /// The results for the last two listener positions, because a listener in a doorway is evaluated on both sides.
  std::vector<CachedArrivals> cached_arrivals_;
  /// The latest result of first_arrivals(), which a shortcut reuses while the listener stays near.
  std::optional<CachedArrivals> recent_first_arrivals_;
};

}  // namespace earshot
