#pragma once

#include "core/runtime/acoustics.h"
#include "core/runtime/paths/door_routes.h"
#include "core/runtime/query/probe_sampler.h"

namespace earshot {

/// Computes the acoustics between a source and a listener from a bake. A Query has a cache, so each thread needs its
/// own. It throws only if it reads a damaged part of the bake's file.
class Query {
 public:
  static constexpr size_t default_cache_bytes = 20'000'000;

  explicit Query(Bake bake, size_t cache_bytes = default_cache_bytes) : bake_(std::move(bake)), sampler_(cache_bytes) {}

  [[nodiscard]] const Bake& bake() const { return bake_; }

  [[nodiscard]] size_t cache_bytes() const { return sampler_.tiles().size_bytes(); }
  void forget_tiles() { sampler_.tiles().clear(); }
  void set_cache_budget(size_t budget_bytes) { sampler_.tiles().set_budget(budget_bytes); }

  /// Decompresses the tiles that a listener at `point` needs for sources within `radius_m`. It takes the nearest tiles
  /// first, and fills at most half of the cache.
  void prefetch(Vec3 point, float radius_m);

  /// Builds the path searches and the routes between the doors, which the first queries would otherwise build.
  void prepare_paths();

  /// Searches the paths that a listener at `point` needs for sources within `radius_m`, with the doors open and shut.
  void prepare_paths_around(Vec3 point, float radius_m);

  /// Replaces the bake, such as with a later snapshot of a bake in progress. The tile cache is kept unless a probe was
  /// replaced.
  void set_bake(const Bake& bake);

  /// Returns the baked acoustics, with every door open. The last listener's stencil is cached, so query all the sources
  /// of one listener consecutively.
  Answer baked_answer(Vec3 source, Vec3 listener);

  /// Like the overload above, but takes stencils, which can be reused for many pairs that share a source or a listener.
  Answer baked_answer(const SourceStencil& source, const ListenerStencil& listener);

  /// Says which end many consecutive queries have in common. Paths are searched from that end.
  enum class SharedEnd : uint8_t { listener, source };

  /// Returns the baked acoustics together with the shortest path, the doors' effect and the direct sound through walls.
  /// Those three do not need baked probes.
  Answer answer_with_doors(Vec3 source, Vec3 listener);
  Answer answer_with_doors(const SourceStencil& source, const ListenerStencil& listener,
                           SharedEnd shared = SharedEnd::listener);
  /// `memory` must be kept for each source. Under a TimeLimit, it lets a quick query do without a search.
  Answer answer_with_doors(const SourceStencil& source, const ListenerStencil& listener, SharedEnd shared,
                           PathMemory& memory);

  /// Returns Acoustics::through_db alone.
  [[nodiscard]] BandValues through_db(Vec3 source, Vec3 listener) const;

  /// Returns the shortest path through the air with every door open, or an empty list if there is no path. A quick
  /// query continues from `earlier` if it can.
  Bends path_between(Vec3 shared_end, Vec3 other_end, const Bends& earlier = {});

  /// Returns the route that most of the sound takes, if it avoids a shut door that lies on the shortest path.
  std::optional<Route> other_route(Vec3 source, Vec3 listener);

  /// Sets the doors and their state. `openness` has one value for each door. The call is cheap unless a doorway has
  /// changed.
  void set_doors(std::span<const Door> doors, std::span<const float> openness);
  [[nodiscard]] bool has_shut_door() const { return has_shut_door_; }

  /// Returns a counter that changes whenever the bake or a door changes, so that callers can tell when their answers
  /// may be out of date.
  [[nodiscard]] uint64_t revision() const { return revision_; }

 private:
  PathFinder& paths();
  DoorRoutes& door_routes();
  const ListenerStencil& stencil_of_listener(Vec3 position);
  /// Like baked_answer(), but does not retry an unreachable source from outside the wall that it is in.
  Answer answer_in_place(const SourceStencil& source, const ListenerStencil& listener);
  struct SampledPoint {
    Answer answer;
    float along_m;  ///< The distance from the path's start.
  };
  /// Returns the first point along `path` at which a source is well sampled and heard.
  std::optional<SampledPoint> first_sampled_point(std::span<const Bend> path, const ListenerStencil& listener);
  /// Answers for a source that has a path but too few samples, from the first point on its path that has enough. `path`
  /// runs from the source to the listener.
  void answer_along_path(const Bends& path, const ListenerStencil& listener, Answer& answer);

  Bake bake_;
  ProbeSampler sampler_;
  std::optional<ListenerStencil> last_listener_;
  std::unique_ptr<PathFinder> paths_;  ///< `paths_` and `door_routes_` are created on first use.
  std::unique_ptr<DoorRoutes> door_routes_;
  std::vector<Doorway> doorways_;
  std::vector<DoorTransmission> transmissions_;
  bool has_shut_door_ = false;
  uint64_t revision_ = 0;
};

/// Returns no_probe if the listener's stencil is empty, not_baked if none of its probes is baked, and otherwise ok.
Status listener_status(const Bake& bake, const ListenerStencil& listener);

/// Returns the weighted mean outdoorness of the listener's baked probes, or 0 if there are none.
float outdoorness_at(const Bake& bake, const ListenerStencil& listener);

}  // namespace earshot
