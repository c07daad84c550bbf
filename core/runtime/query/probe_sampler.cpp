#include "core/runtime/query/probe_sampler.h"

#include "core/runtime/query/far_source.h"
#include "core/runtime/time_limit.h"

namespace earshot {
namespace {

bool has_tiles(const TileCache& tiles, const BakedProbe& probe, const SourceStencil& source) {
  const IndexBox region = probe.summary().emitters.refined();
  std::optional<uint32_t> found;
  for (const auto& [point, share] : source.emitters) {
    if (!region.contains(point)) continue;
    const uint32_t tile = probe.place_of(point).tile;
    if (tile != found && !tiles.has(probe, tile)) return false;
    found = tile;
  }
  return true;
}

/// Returns the nearest probe in sight of the listener that can answer for the source without decoding.
std::optional<uint32_t> nearest_decoded_probe(const Bake& bake, const TileCache& tiles, const SourceStencil& source,
                                              Vec3 listener) {
  std::optional<uint32_t> nearest;
  float nearest_m = infinity;
  bake.layout->for_each_within(listener, probe_reach_m, [&](uint32_t index, float distance_m) {
    const BakedProbe* probe = bake.probes[index].get();
    if (probe == nullptr || distance_m >= nearest_m || probe->summary().is_buried() ||
        !bake.emitter_lattice.bounds_of(probe->summary().emitters).contains(source.position) ||
        !has_tiles(tiles, *probe, source) ||
        !bake.geometry->is_clear(ray_origin(listener), ray_origin(probe->summary().position))) {
      return;
    }
    nearest = index;
    nearest_m = distance_m;
  });
  return nearest;
}

}  // namespace

Blend<uint32_t, 4> ProbeSampler::affordable_probes(const Bake& bake, const SourceStencil& source,
                                                   const ListenerStencil& listener) const {
  std::array<bool, 4> is_ready{};
  float total = 0;
  float ready = 0;
  for (size_t place = 0; const auto& [index, weight] : listener.probes) {
    const BakedProbe* probe = bake.probes[index].get();
    is_ready.at(place) = probe == nullptr || has_tiles(tiles_, *probe, source);
    total += probe != nullptr ? weight : 0;
    ready += probe != nullptr && is_ready[place] ? weight : 0;
    ++place;
  }
  if (ready == total) return listener.probes;
  const float enough = total * (TimeLimit::effort() == QueryEffort::thrifty ? 0.6F : 1e-4F);
  Blend<uint32_t, 4> kept;
  if (ready < enough && TimeLimit::effort() != QueryEffort::thrifty) {
    // A probe that the listener has left behind can stand in until the nearer ones are decoded.
    if (const std::optional<uint32_t> nearest = nearest_decoded_probe(bake, tiles_, source, listener.position)) {
      kept.add(*nearest, 1);
      TimeLimit::note_shortcut(1);
      return kept;
    }
  }
  for (size_t place = 0; const auto& [index, weight] : listener.probes) {
    const bool needs_decoding = !is_ready.at(place++);
    if (needs_decoding && ready >= enough) continue;
    ready += needs_decoding ? weight : 0;
    kept.add(index, weight);
  }
  if (ready < 0.999F * total) TimeLimit::note_shortcut(1 - ready / total);
  return kept;
}

SampleMean ProbeSampler::inside_region(const BakedProbe& probe, const SourceStencil& source) {
  const IndexBox region = probe.summary().emitters.refined();
  SampleMean mean;
  for (const auto& [point, share] : source.emitters) {
    if (!region.contains(point)) continue;
    if (const FieldSample& sample = tiles_.sample(probe, point); sample.reach != Reach::none) mean.add(sample, share);
  }
  return mean;
}

SampleMean ProbeSampler::beyond_region(const Bake& bake, const BakedProbe& probe, const SourceStencil& source) {
  if (!probe.summary().simulation.has_three_bands()) return estimate_at(bake, probe, source.position);
  // In the higher bands, an estimate can change by 30 dB at a corner. Interpolating between estimates at the lattice
  // points makes that change as gradual as it is inside the region.
  SampleMean mean = inside_region(probe, source);
  for (const auto& [point, share] : source.emitters) {
    if (probe.summary().emitters.refined().contains(point)) continue;
    if (const SampleMean& estimate = cached_estimate(bake, probe, point); estimate.is_reached())
      mean.add(estimate, share);
  }
  return mean.is_reached() ? mean : estimate_at(bake, probe, source.position);
}

const SampleMean& ProbeSampler::cached_estimate(const Bake& bake, const BakedProbe& probe, Int3 point) {
  constexpr int slot_bits = 13;
  estimates_.resize(size_t{1} << slot_bits);
  auto key = static_cast<uint64_t>(reinterpret_cast<uintptr_t>(&probe));
  for (int axis = 0; axis < 3; ++axis) key = (key + static_cast<uint32_t>(point[axis])) * 0x9E3779B97F4A7C15U;
  Estimate& slot = estimates_[key >> (64 - slot_bits)];
  if (slot.probe != &probe || slot.point != point)
    slot = {&probe, point, estimate_at(bake, probe, bake.emitter_lattice.refined().position_of(point))};
  return slot.mean;
}

const Blend<Int3, 8>& ProbeSampler::cached_far_stencil(const Bake& bake, Vec3 source) {
  auto& [sources, stencils, made] = far_stencils_;
  for (size_t slot = 0; slot < std::min(made, sources.size()); ++slot) {
    if (sources[slot] == source) return stencils[slot];
  }
  const size_t slot = made % sources.size();
  stencils[slot] = far_stencil(bake, source);
  sources[slot] = source;
  ++made;
  return stencils[slot];
}

SampleMean ProbeSampler::estimate_at(const Bake& bake, const BakedProbe& probe, Vec3 source) {
  TimeLimit::stop_if_out_of_time();
  SampleMean mean;
  const float rest = 1 - add_far_samples(bake, probe, source, mean);
  if (rest > 0) add_extrapolation(bake, probe, source, rest, mean);
  return mean;
}

float ProbeSampler::add_far_samples(const Bake& bake, const BakedProbe& probe, Vec3 source, SampleMean& mean) {
  constexpr float enough_weight = 0.5F;
  if (probe.summary().far_emitters.count() == 0) return 0;
  SampleMean around;
  for (const auto& [point, share] : cached_far_stencil(bake, source)) {
    if (!probe.summary().far_emitters.contains(point)) continue;
    if (const FieldSample& sample = tiles_.sample(probe, probe.far_place_of(point)); sample.is_audible())
      around.add(sample, share);
  }
  if (!around.is_reached()) return 0;
  const Box region = bake.emitter_lattice.bounds_of(probe.summary().emitters);
  const float beyond_m = glm::distance(source, glm::clamp(source, region.min, region.max));
  const float added = std::min(around.weight() / enough_weight, 1.0F) *
                      std::min(beyond_m / far_lattice_of(bake.emitter_lattice).spacing_m, 1.0F);
  mean.add(around, added);
  return added;
}

void ProbeSampler::add_extrapolation(const Bake& bake, const BakedProbe& probe, Vec3 source, float weight,
                                     SampleMean& mean) {
  auto [position, far_field, trust] = region_crossing(bake, probe.summary(), source);
  SampleMean at_crossing = trust > 0 ? inside_region(probe, source_stencil(bake, position)) : SampleMean();
  if (at_crossing.is_reached()) {
    at_crossing.apply_loss(far_field);
    mean.add(at_crossing, trust * weight);
  } else {
    trust = 0;
  }
  if (trust < 1) add_exits(bake.emitter_lattice, probe.summary(), source, (1 - trust) * weight, mean);
}

}  // namespace earshot
