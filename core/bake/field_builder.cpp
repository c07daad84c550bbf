#include "core/bake/field_builder.h"

#include <algorithm>

#include "core/signal/decay.h"
#include "core/signal/reverb_response.h"

namespace earshot {
namespace {

/// Against the pulse at 1 m. Quieter sound has leaked into a void, and its decay means nothing.
constexpr float audible_db = -75;
constexpr float pooling_radius_m = 2.2F;

struct AudibleResponse {
  Response response;
  float reflected_energy = 0;
  float reflected_db = silence_db;
};
using ResponseField = std::vector<std::optional<AudibleResponse>>;

std::optional<AudibleResponse> if_audible(const std::optional<Response>& response, float bin_s) {
  if (!response) return std::nullopt;
  float reflected = 0;
  float bins_left = reflection_window_s / bin_s;
  for (size_t bin = 0; bin < response->energy_bins.size() && bins_left > 0; ++bin, --bins_left) {
    reflected += response->energy_bins[bin] * std::min(bins_left, 1.0F);
  }
  if (reflected <= 0 || energy_to_db(response->initial_energy + reflected) < audible_db) return std::nullopt;
  return AudibleResponse{*response, reflected, energy_to_db(reflected)};
}

struct PooledTail {
  float reflected_db = 0;
  std::vector<float> energy_bins;  ///< Each neighbour's are scaled to the same loudness, so none outvotes the rest.
};

PooledTail pool_tail(Int3 centre, size_t bin_count, const IndexBox& region, const ResponseField& responses,
                     const Grid& grid, const Preset& preset) {
  PooledTail pooled{0, std::vector<float>(bin_count)};
  float total_weight = 0;
  IndexBox{centre - 1, Int3(3)}.for_each([&](Int3 point) {
    const float distance = glm::length(Vec3(point - centre)) * emitter_lattice.spacing_m / pooling_radius_m;
    if (distance > 1 || !region.contains(point)) return;
    const auto& neighbour = responses[region.offset_of(point)];
    if (!neighbour || !grid.is_open_between(preset.cell_of_emitter(centre), preset.cell_of_emitter(point))) return;
    const float weight = std::exp(-1.5F * distance * distance);
    total_weight += weight;
    pooled.reflected_db += weight * neighbour->reflected_db;
    const std::span<const float> bins = neighbour->response.energy_bins;
    pooled.energy_bins.resize(std::min(pooled.energy_bins.size(), bins.size()));
    const float scale = weight / neighbour->reflected_energy;
    for (size_t bin = 0; bin < pooled.energy_bins.size(); ++bin) pooled.energy_bins[bin] += scale * bins[bin];
  });
  pooled.reflected_db /= total_weight;
  return pooled;
}

}  // namespace

std::vector<FieldSample> build_fields(const IndexBox& region, std::span<const Emitter> emitters,
                                      const ResponseEncoder& encoder, const Grid& grid, const Preset& preset,
                                      float source_efficiency) {
  ResponseField responses(region.count());
  for (size_t index = 0; index < emitters.size(); ++index) {
    responses[region.offset_of(emitters[index].point)] = if_audible(encoder.response(index), encoder.bin_s());
  }

  std::vector<FieldSample> samples(region.count());
  for (const Emitter& emitter : emitters) {
    const size_t offset = region.offset_of(emitter.point);
    FieldValues values{Reach::silent};
    if (const auto& own = responses[offset]) {
      const Response& response = own->response;
      const PooledTail tail = pool_tail(emitter.point, response.energy_bins.size(), region, responses, grid, preset);
      const DecayTimes decay = measure_decay(tail.energy_bins, encoder.bin_s());
      values = {.reach = emitter.in_sight ? Reach::in_sight : Reach::hidden,
                .initial_db = energy_to_db(response.initial_energy / emitter.free_field_energy),
                .reflected_db = tail.reflected_db - energy_to_db(source_efficiency),
                .early_decay_s = decay.early_s,
                .late_decay_s = decay.late_s,
                .detour_s = emitter.in_sight ? 0 : response.delay_s - emitter.straight_m / speed_of_sound_m_s,
                .direction = emitter.direction};
    }
    samples[offset] = FieldSample::quantize(values);
  }
  return samples;
}

}  // namespace earshot
