#pragma once

#include <list>
#include <optional>
#include <span>

#include "core/runtime/acoustics.h"
#include "core/runtime/paths/door_arrivals.h"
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

  /// Sets the doors' current transmissions, one for each doorway that the constructor was given.
  void set_transmissions(std::span<const DoorTransmission> transmissions);

  /// Searches the paths between all doors, which effect() otherwise does as it needs them.
  void prepare();
  /// Searches the paths that a listener needs for sources within `radius_m`.
  void prepare_around(Vec3 listener, float radius_m);

  /// Returns the doors' effect on the sound from `source` to `listener`. `path` is the shortest path from the listener
  /// to the source with all doors open. `direction` comes in as the arrival direction with all doors open, and is
  /// turned toward the routes that still carry sound.
  DoorEffect effect(Vec3 source, Vec3 listener, const Bends& path, Vec3& direction, PathMemory& memory);

  /// Returns the route that carries the most energy from `source` to `listener`, or nothing if there is no route.
  std::optional<Route> strongest_route(Vec3 source, Vec3 listener);

 private:
  struct CachedArrivals {
    Vec3 listener{0};
    DoorArrivals arrivals;
    bool is_exact = true;
  };
  /// The positions at which a source or a listener is evaluated. Inside a doorway there is a point on either side, and
  /// `first_share` is the first point's weight. Elsewhere both points are the position itself.
  struct Sides {
    std::array<Vec3, 2> points;
    float first_share = 1;
  };

  [[nodiscard]] Sides sides_of(Vec3 point) const;
  DoorArrivals& arrivals_from(Vec3 listener);
  /// Like effect(), but without blending between the two sides of a doorway that the source or the listener is in.
  DoorEffect effect_between_points(Vec3 source, Vec3 listener, const Bends& path, Vec3& direction, PathMemory& memory);
  /// Returns the shortest route that passes no door, unless its weight would be below `least_weight`.
  PathMemory::DoorlessRoute doorless_route(Vec3 source, Vec3 listener, double least_weight, PathMemory& memory);

  std::vector<Doorway> doorways_;
  std::vector<uint32_t> blend_order_;
  BoxTree blend_zones_;  ///< The zone around each doorway in which its two sides are blended, in `blend_order_`.
  PathFinder finder_;    ///< Finds paths with all doors shut.
  DoorFaces faces_;
  std::vector<DoorTransmission> transmissions_;
  /// The results for the last two listener positions, because a listener in a doorway is evaluated on both sides.
  std::list<CachedArrivals> cached_arrivals_;
  std::shared_ptr<FirstDoors> recent_first_doors_;  ///< A shortcut reuses these while the listener stays near.
};

}  // namespace earshot
