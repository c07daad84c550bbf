#include "core/level/rooms/segments.h"

#include <deque>

#include "core/level/rooms/disjoint_sets.h"

namespace earshot {
namespace {

/// The radii of the discs by which places are sorted into widths.
constexpr std::array disc_radii_m{4.5F, 3.0F, 2.0F, 1.4F, 1.0F, 0.7F, 0.45F};

/// Returns whether a link is open enough not to count as a wall.
bool is_passable(const AirColumns& air, const AirLink& link) {
  const AirSpan& from = air.spans[link.from];
  const AirSpan& to = air.spans[link.to];
  return !link.is_lid() && !from.is_endless() && !to.is_endless() &&
         link.height_m() >= std::min(1.2F, 0.8F * std::max(from.height_m(), to.height_m()));
}

/// The spans that each span has a passable link to, packed closely because the searches below are bound by memory.
class Neighbours {
 public:
  explicit Neighbours(const AirColumns& air) {
    for (uint32_t span = 0; span < air.spans.size(); ++span) {
      unsigned open_sides = 0;
      for (const uint32_t number : air.links_of(span)) {
        const AirLink& link = air.links[number];
        if (!is_passable(air, link)) continue;
        spans_.push_back(link.beyond(span));
        open_sides |= 1U << link.side_of(span);
      }
      firsts_.push_back(static_cast<uint32_t>(spans_.size()));
      columns.push_back(air.spans[span].column);
      if (open_sides != 0b1111) beside_walls.push_back(span);
    }
  }

  [[nodiscard]] std::span<const uint32_t> of(uint32_t span) const {
    return std::span(spans_).subspan(firsts_[span], firsts_[span + 1] - firsts_[span]);
  }

  std::vector<Int2> columns;
  std::vector<uint32_t> beside_walls;

 private:
  std::vector<uint32_t> firsts_{0};
  std::vector<uint32_t> spans_;
};

/// The nearest seed of each span, found by spreading along passable links. Distances are straight, and count cells.
struct NearestSeeds {
  NearestSeeds(const Neighbours& neighbours, std::span<const uint32_t> seeds, float reach)
      : seed_of(neighbours.columns.size(), no_room), distances(neighbours.columns.size(), infinity) {
    std::deque waiting(seeds.begin(), seeds.end());
    for (const uint32_t seed : seeds) {
      seed_of[seed] = seed;
      distances[seed] = 0;
    }
    for (; !waiting.empty(); waiting.pop_front()) {
      const uint32_t seed = seed_of[waiting.front()];
      const Int2 origin = neighbours.columns[seed];
      for (const uint32_t next : neighbours.of(waiting.front())) {
        if (distances[next] == 0 || seed_of[next] == seed) continue;
        const float distance = glm::length(Vec2(neighbours.columns[next] - origin));
        if (distance >= distances[next] || distance > reach) continue;
        seed_of[next] = seed;
        distances[next] = distance;
        waiting.push_back(next);
      }
    }
  }

  std::vector<uint32_t> seed_of;
  std::vector<float> distances;
};

}  // namespace

std::vector<float> measure_clearances(const AirColumns& air) {
  const Neighbours neighbours(air);
  std::vector<float> clearances_m = NearestSeeds(neighbours, neighbours.beside_walls, infinity).distances;
  for (float& clearance_m : clearances_m) clearance_m = (clearance_m + 0.5F) * air.grid.cell_m;
  return clearances_m;
}

namespace {

/// A span's class is the largest disc that covers it, and the connected area in which that disc's centre can lie.
std::vector<std::pair<float, uint32_t>> classes_by_disc(const AirColumns& air, std::span<const float> clearances_m) {
  const Neighbours neighbours(air);
  std::vector<std::pair<float, uint32_t>> classes(air.spans.size());
  DisjointSets centres(air.spans.size());
  for (const float radius_m : disc_radii_m) {
    std::vector<uint32_t> seeds;
    for (uint32_t span = 0; span < air.spans.size(); ++span) {
      if (clearances_m[span] < radius_m) continue;
      seeds.push_back(span);
      for (const uint32_t other : neighbours.of(span)) {
        if (other < span && clearances_m[other] >= radius_m) centres.join(span, other);
      }
    }
    const NearestSeeds nearest(neighbours, seeds, radius_m / air.grid.cell_m + 0.5F);
    for (uint32_t span = 0; span < air.spans.size(); ++span) {
      if (classes[span].first == 0 && nearest.seed_of[span] != no_room)
        classes[span] = {radius_m, centres.root_of(nearest.seed_of[span])};
    }
  }
  return classes;
}

}  // namespace

AirParts find_segments(const AirColumns& air, std::span<const float> clearances_m) {
  const auto classes = classes_by_disc(air, clearances_m);
  DisjointSets segments(air.spans.size());
  for (const AirLink& link : air.links) {
    if (is_passable(air, link) && classes[link.from] == classes[link.to] && air.shares_a_ceiling(link))
      segments.join(link.from, link.to);
  }
  AirParts parts{std::vector<uint32_t>(air.spans.size(), open_air)};
  for (uint32_t span = 0; span < air.spans.size(); ++span) {
    const uint32_t root = segments.root_of(span);
    if (!air.spans[span].is_endless()) parts.of_span[span] = root == span ? parts.count++ : parts.of_span[root];
  }
  return parts;
}

}  // namespace earshot
