#include "core/bake/layout/probe_placement.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <tuple>
#include <unordered_map>

#include "core/bake/layout/probe_candidates.h"
#include "core/bake/scene.h"
#include "core/base/error.h"
#include "core/base/hash.h"
#include "core/level/cache.h"
#include "core/level/floors/reachable.h"

namespace earshot {
namespace {

/// A spatial hash of the probes placed so far, for testing whether a position has a nearby probe in sight.
class ProbeCover {
 public:
  explicit ProbeCover(const Geometry& geometry) : geometry_(geometry) {}

  [[nodiscard]] bool covers(Vec3 position, float radius_m) const {
    const Int3 first = bins.point_below(position - radius_m);
    const Int3 last = bins.point_below(position + radius_m);
    const auto serves = [&](Vec3 probe) {
      return glm::distance(probe, position) <= radius_m && geometry_.is_clear(position, probe);
    };
    for (int z = first.z; z <= last.z; ++z) {
      for (int x = first.x; x <= last.x; ++x) {
        const auto found = by_bin_.find(key_of({x, 0, z}));
        if (found != by_bin_.end() && std::ranges::any_of(found->second, serves)) return true;
      }
    }
    return false;
  }

  void add(Vec3 probe) { by_bin_[key_of(bins.point_below(probe))].push_back(probe); }

 private:
  static constexpr Lattice bins{Vec3(0), 8};
  static int64_t key_of(Int3 bin) { return int64_t{bin.z} * 1'000'003 + bin.x; }

  const Geometry& geometry_;
  std::unordered_map<int64_t, std::vector<Vec3>> by_bin_;
};

[[noreturn]] void fail_too_many_probes() {
  throw Error(
      fmt::format("the level needs more than {} probes; check its unit_m, draw include volumes around where players "
                  "go, or raise bake.probe_spacing_m",
                  max_probes));
}

/// Throws early if the floor area clearly needs too many probes. Finding that out by placing them would take minutes.
void check_area(const WalkableSurface& surface, const BakeSettings& settings) {
  double area_m2 = 0;
  for (const WalkableSurface::Island& island : surface.islands) {
    for (const FloorSquare& square : island) {
      if (allows_probe_at(settings, square.middle + head_height_m * world_up)) area_m2 += square.area_m2();
    }
  }
  const double widest_m = std::min(5 * settings.probe_spacing_m, max_probe_spacing_m);
  if (area_m2 / (widest_m * widest_m) > 2 * max_probes) fail_too_many_probes();
}

/// Returns `head` at head height above the true floor, which is found with a ray because Recast rounds heights up. The
/// result is rounded to centimetres, so that it reads well in lists.
Vec3 settled_head(Vec3 head, const Level& level) {
  const auto floor_y = floor_below(level, head - (head_height_m - 0.5F) * world_up, 1);
  const Vec3 settled = round_to({head.x, floor_y ? *floor_y + head_height_m : head.y, head.z}, 100);
  return level.geometry->is_clear(head, settled + 0.05F * world_up) ? settled : round_to(head, 100);
}

std::vector<ProbeCandidate> choose_probes(std::span<const ProbeCandidate> candidates, const Level& level,
                                          std::span<const Vec3> pinned) {
  ProbeCover cover(*level.geometry);
  for (const Vec3 probe : pinned) cover.add(probe);
  std::vector<ProbeCandidate> chosen;
  for (ProbeCandidate candidate : candidates) {
    if (cover.covers(candidate.head, candidate.coverage_radius_m())) continue;
    candidate.head = settled_head(candidate.head, level);
    if (cover.covers(candidate.head, 0.3F)) continue;
    if (chosen.size() == max_probes) fail_too_many_probes();
    chosen.push_back(candidate);
    cover.add(candidate.head);
  }
  return chosen;
}

/// Adds a layer of probes at `height_m`, above those probes of `lowest` that have the headroom. The higher the layer,
/// the wider its spacing.
void add_layer(std::span<const ProbeCandidate> lowest, float height_m, const Geometry& geometry,
               const BakeSettings& settings, std::vector<Vec3>& probes) {
  if (std::abs(height_m - head_height_m) < 0.3F) return;
  ProbeCover cover(geometry);
  for (const ProbeCandidate& below : lowest) {
    const Vec3 probe = round_to(below.head + (height_m - head_height_m) * world_up, 100);
    const float spacing_m = std::clamp(height_m, below.spacing_m, max_probe_spacing_m);
    if (!geometry.is_clear(below.head, probe + 0.1F * world_up) || cover.covers(probe, 0.75F * spacing_m)) continue;
    if (settings.volume_at(BakeVolumeKind::exclude, probe) != nullptr) continue;
    cover.add(probe);
    probes.push_back(probe);
  }
}

std::vector<Vec3> all_probes(const WalkableSurface& surface, const Level& level, const BakeSettings& settings) {
  if (settings.pinned_probes.size() > max_probes) fail_too_many_probes();
  std::vector<Vec3> probes;
  std::set<std::tuple<float, float, float>> taken;
  const auto add = [&](Vec3 probe) {
    if (taken.emplace(probe.x, probe.y, probe.z).second) probes.push_back(probe);
  };
  std::ranges::for_each(settings.pinned_probes, add);
  if (!settings.auto_probes) return probes;

  check_area(surface, settings);
  const std::vector<ProbeCandidate> lowest = choose_probes(probe_candidates(surface, level, settings), level, probes);
  std::vector<Vec3> automatic(lowest.size());
  std::ranges::transform(lowest, automatic.begin(), &ProbeCandidate::head);
  for (const float height_m : settings.extra_heights_m) {
    add_layer(lowest, height_m, *level.geometry, settings, automatic);
    if (automatic.size() > max_probes) fail_too_many_probes();
  }
  std::ranges::sort(automatic, {}, [](Vec3 probe) { return std::tuple(probe.z, probe.x, probe.y); });
  std::ranges::for_each(automatic, add);
  return probes;
}

struct PlacedProbes {
  std::vector<Vec3> positions;

  void write(ByteWriter& writer) const { writer.put_list(positions); }
  static PlacedProbes read(ByteReader& reader) { return {reader.get_list<Vec3>()}; }
};

}  // namespace

std::vector<Vec3> floor_anchors(const Project& project) {
  std::vector<Vec3> anchors = project.bake.pinned_probes;
  for (const Listener& listener : project.listeners) anchors.push_back(listener.pose_at(0).position);
  return anchors;
}

WalkableSurface reachable_surface(const Level& level, const Project& project) {
  const WalkableSurface& surface = floors_of(level).surface;
  std::vector<bool> is_reachable = floors_of(level).is_reachable;
  add_anchored_islands(surface, *level.geometry, floor_anchors(project), is_reachable);
  return part_of(surface, is_reachable);
}

std::vector<Vec3> place_probes(const WalkableSurface& surface, const Level& level, const BakeSettings& settings) {
  uint64_t hash = hash_of_settings(settings, level) + level.hash_with_footing();
  for (const WalkableSurface::Island& island : surface.islands) hash = hash_bytes(bytes_of(island), hash);
  return cached("probes", hash, level.mesh.triangles.size(),
                [&] { return PlacedProbes{all_probes(surface, level, settings)}; })
      .positions;
}

std::vector<Vec3> place_probes(const Level& level, const Project& project) {
  const WalkableSurface surface = project.bake.auto_probes ? reachable_surface(level, project) : WalkableSurface();
  return place_probes(surface, level, project.bake);
}

}  // namespace earshot
