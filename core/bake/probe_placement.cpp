#include "core/bake/probe_placement.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <tuple>

#include "core/base/error.h"
#include "core/level/reachable.h"

namespace earshot {
namespace {

/// The probes so far, to ask whether a place has one in sight.
class ProbeCover {
 public:
  ProbeCover(const Geometry& geometry, float radius_m) : geometry_(geometry), bins_{Vec3(0), 2 * radius_m} {}

  [[nodiscard]] bool covers(Vec3 position) const {
    const float radius_m = bins_.spacing_m / 2;
    bool covered = false;
    IndexBox{bins_.point_below(position - radius_m), Int3(2)}.for_each([&](Int3 bin) {
      const auto found = by_bin_.find({bin.x, bin.y, bin.z});
      if (covered || found == by_bin_.end()) return;
      covered = std::ranges::any_of(found->second, [&](Vec3 probe) {
        return glm::distance(probe, position) <= radius_m && geometry_.is_clear(position, probe);
      });
    });
    return covered;
  }

  void add(Vec3 probe) {
    const Int3 bin = bins_.point_below(probe);
    by_bin_[{bin.x, bin.y, bin.z}].push_back(probe);
  }

 private:
  const Geometry& geometry_;
  Lattice bins_;
  std::map<std::array<int, 3>, std::vector<Vec3>> by_bin_;
};

struct Candidate {
  Vec3 floor;
  float off_pattern_m;  ///< From the nearest point of a square pattern that is fixed in the world.
};

std::vector<Candidate> candidates_on(const WalkableSurface& surface, float spacing_m) {
  // Squares closer together than this would only repeat each other's answer.
  const float step_m = std::max(surface.cell_m, 0.25F);
  std::vector<Candidate> candidates;
  for (const WalkableSurface::Island& island : surface.islands) {
    for (const Vec3 floor : island) {
      const Vec2 place(floor.x, floor.z);
      if (glm::distance(place, glm::round(place / step_m) * step_m) > surface.cell_m / 2) continue;
      candidates.push_back({floor, glm::distance(place, (glm::floor(place / spacing_m) + 0.5F) * spacing_m)});
    }
  }
  std::ranges::sort(candidates, {}, [](const Candidate& candidate) {
    return std::tuple(candidate.off_pattern_m, candidate.floor.x, candidate.floor.z, candidate.floor.y);
  });
  return candidates;
}

/// Recast rounds heights up, so the true floor is found again with a ray. Rounded, to read well in lists.
Vec3 head_above(Vec3 floor, const Geometry& geometry) {
  if (const auto hit = geometry.first_hit(floor + 0.1F * world_up, floor - 0.3F * world_up)) floor.y = hit->position.y;
  return round_to(floor + head_height_m * world_up, 100);
}

}  // namespace

std::vector<Vec3> floor_anchors(const Project& project) {
  std::vector<Vec3> anchors = project.bake.pinned_probes;
  for (const Listener& listener : project.listeners) anchors.push_back(listener.pose_at(0).position);
  return anchors;
}

WalkableSurface reachable_surface(const Level& level, const Project& project) {
  return reachable_part(find_walkable_surface(level.mesh.triangles, level.bounds()), *level.geometry,
                        floor_anchors(project));
}

std::vector<Vec3> place_probes(const WalkableSurface& surface, const Geometry& geometry, const BakeSettings& settings) {
  // A little more than half the diagonal of the pattern, so that open floor gets the pattern and nothing else.
  ProbeCover cover(geometry, 0.8F * settings.probe_spacing_m);
  std::vector<Vec3> probes;
  const auto add = [&](Vec3 probe) {
    if (probes.size() == max_probes) {
      throw Error(
          fmt::format("the level needs more than {} probes; check its unit_m, raise bake.probe_spacing_m, or "
                      "switch bake.auto_probes off and pin probes where they are needed",
                      max_probes));
    }
    probes.push_back(probe);
    cover.add(probe);
  };
  for (const Vec3 pinned : settings.pinned_probes) {
    if (std::ranges::find(probes, pinned) == probes.end()) add(pinned);
  }
  if (!settings.auto_probes) return probes;

  const auto pinned_count = std::ssize(probes);
  for (const Candidate& candidate : candidates_on(surface, settings.probe_spacing_m)) {
    if (cover.covers(candidate.floor + head_height_m * world_up)) continue;
    if (const Vec3 head = head_above(candidate.floor, geometry); !cover.covers(head)) add(head);
  }
  std::ranges::sort(probes.begin() + pinned_count, probes.end(), {},
                    [](Vec3 probe) { return std::tuple(probe.z, probe.x, probe.y); });
  return probes;
}

std::vector<Vec3> place_probes(const Level& level, const Project& project) {
  const WalkableSurface surface = project.bake.auto_probes ? reachable_surface(level, project) : WalkableSurface();
  return place_probes(surface, *level.geometry, project.bake);
}

}  // namespace earshot
