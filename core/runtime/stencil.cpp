#include "core/runtime/stencil.h"

#include <algorithm>
#include <span>

namespace earshot {
namespace {

/// The nearest few of what it is offered, in order.
template <typename Item, size_t Capacity>
class Nearest {
 public:
  struct Entry {
    Item item{};
    float distance_m = 0;
  };

  void offer(Item item, float distance_m) {
    if (count_ == Capacity && distance_m >= entries_.back().distance_m) return;
    count_ = std::min(count_ + 1, Capacity);
    size_t place = count_ - 1;
    for (; place > 0 && entries_[place - 1].distance_m > distance_m; --place) entries_[place] = entries_[place - 1];
    entries_[place] = {item, distance_m};
  }

  [[nodiscard]] std::span<const Entry> entries() const { return std::span(entries_).first(count_); }

 private:
  std::array<Entry, Capacity> entries_{};
  size_t count_ = 0;
};

/// Keeps a part that is the only one in sight from having no weight at all.
constexpr float least_weight = 1e-6F;

}  // namespace

ListenerStencil listener_stencil(const Bake& bake, Vec3 position) {
  Nearest<uint32_t, 48> candidates;
  bake.layout->for_each_within(position, probe_reach_m, [&](uint32_t probe, float distance_m) {
    if (!bake.probes[probe] || !bake.probes[probe]->summary().is_buried()) candidates.offer(probe, distance_m);
  });

  // Weights fall to zero at the distance of the first probe left out, so probes come and go without a step.
  Blend<uint32_t, 4> distances_m;
  float edge_m = probe_reach_m;
  for (const auto& [probe, distance_m] : candidates.entries()) {
    if (!bake.geometry->is_clear(ray_origin(position), ray_origin(bake.layout->positions()[probe]))) continue;
    if (distances_m.full()) {
      edge_m = distance_m;
      break;
    }
    distances_m.add(probe, distance_m);
  }
  ListenerStencil stencil{position, {}};
  for (const auto& [probe, distance_m] : distances_m) {
    stencil.probes.add(probe, (edge_m - distance_m) / std::max(distance_m, 1e-4F) + least_weight);
  }
  return stencil;
}

ListenerStencil probe_stencil(const Bake& bake, uint32_t probe) {
  ListenerStencil stencil{bake.layout->positions().at(probe), {}};
  if (!bake.probes[probe] || !bake.probes[probe]->summary().is_buried()) stencil.probes.add(probe, 1);
  return stencil;
}

SourceStencil source_stencil(const Bake& bake, Vec3 position) {
  const Lattice& lattice = bake.emitter_lattice;
  const auto is_in_sight = [&](Int3 point) {
    return bake.geometry->is_clear(ray_origin(position), lattice.position_of(point));
  };
  SourceStencil stencil{position, {}};
  const IndexBox corners{lattice.point_below(position), Int3(2)};
  const bool open_air = !bake.geometry->may_touch(lattice.bounds_of(corners).grown(0.01F));
  corners.for_each([&](Int3 point) {
    if (open_air || is_in_sight(point)) stencil.emitters.add(point, lattice.weight_of(point, position) + least_weight);
  });
  if (!stencil.emitters.empty()) return stencil;

  // In a place narrower than the lattice, the nearest points in sight further out stand in.
  Nearest<Int3, 56> ring;
  corners.grown(1).for_each([&](Int3 point) {
    if (!corners.contains(point)) ring.offer(point, glm::distance(position, lattice.position_of(point)));
  });
  for (const auto& [point, distance_m] : ring.entries()) {
    if (stencil.emitters.full()) break;
    if (is_in_sight(point)) stencil.emitters.add(point, std::pow(distance_m, -4.0F));
  }
  return stencil;
}

}  // namespace earshot
