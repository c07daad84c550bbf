#include "core/bake/wave/field_builder.h"

#include <algorithm>

#include "core/bake/probe_packing.h"
#include "core/signal/decay.h"
#include "core/signal/reverb/reverb_response.h"

namespace earshot {
namespace {

/// A point below this level, relative to the pulse at 1 m, is stored as silent. Such quiet sound has leaked into a
/// cavity, and its decay is meaningless.
constexpr float audible_db = -70;
constexpr float arrival_radius_m = 1.3F;
constexpr float tail_radius_m = 2.2F;
constexpr float shortest_predelay_s = info_of(BakedField::predelay).quantizer.reference;

struct Neighbour {
  Int3 offset;  ///< The offset in steps of the refined lattice.
  float weight;
};

std::vector<Neighbour> neighbours_within(float radius_m, int step) {
  std::vector<Neighbour> neighbours;
  IndexBox{Int3(-2), Int3(5)}.for_each([&](Int3 steps) {
    const float distance = glm::length(Vec3(step * steps)) * emitter_lattice.refined().spacing_m / radius_m;
    if (distance <= 1) neighbours.push_back({step * steps, std::exp(-1.5F * distance * distance)});
  });
  return neighbours;
}

struct ArrivalValues {
  float initial_db = 0;
  float low_band_db = 0;
  float high_band_db = 0;
  float reflected_db = 0;
  float detour_s = 0;

  void add(const ArrivalValues& other, float weight) {
    initial_db += weight * other.initial_db;
    low_band_db += weight * other.low_band_db;
    high_band_db += weight * other.high_band_db;
    reflected_db += weight * other.reflected_db;
    detour_s += weight * other.detour_s;
  }
};

struct Tail {
  /// The bins are divided by the reflected energy, so that a loud neighbour does not dominate the pooled tail. They are
  /// empty if the emitter is silent.
  std::vector<float> energy_bins;
  float log_predelay = 0;
  ArrivalValues arrival;  ///< The arrival, smoothed over the neighbouring receivers.
};

class FieldBuilder {
 public:
  FieldBuilder(const Recording& recording, Vec3 probe) : recording_(recording), receivers_(recording.receivers) {
    const PointSource& source = recording.source;
    const float low_loss_db = energy_to_db(source.efficiency_at(low_band_share) / source.efficiency());
    const float high_loss_db = energy_to_db(source.efficiency_at(high_band_share) / source.efficiency());
    for (size_t point = 0; point < receivers_.points.size(); ++point) {
      const Int3 cell = cells_.emplace_back(recording.grid.cells.point_at(receivers_.points[point].cell));
      const Arrival& arrival = recording.arrivals[point];
      const float energy = std::max(arrival.energy, 1e-20F);
      const float straight_m = glm::distance(probe, recording.grid.lattice.position_of(cell));
      arrivals_.push_back({energy_to_db(energy / source.free_field_energy(cell)),
                           energy_to_db(arrival.low_band_energy / energy) - low_loss_db,
                           energy_to_db(arrival.high_band_energy / energy) - high_loss_db,
                           energy_to_db(arrival.reflected_energy / source.efficiency()),
                           arrival.delay_s - straight_m / speed_of_sound_m_s});
    }
    for (size_t number = 0; number < receivers_.emitters.size(); ++number) tails_.push_back(measure_tail(number));
  }

  [[nodiscard]] FieldValues values_of(size_t number) const {
    if (tails_[number].energy_bins.empty()) return FieldValues(Reach::silent);
    const Emitter& emitter = receivers_.emitters[number];
    const ArrivalValues& arrival = tails_[number].arrival;
    const Tail tail = pooled_tail(emitter.point, tails_[number].energy_bins.size());
    const DecayTimes decay = measure_decay(tail.energy_bins, recording_.tails.bin_s());
    FieldValues values(emitter.in_sight ? Reach::in_sight : Reach::hidden,
                       {{BakedField::initial, arrival.initial_db},
                        {BakedField::reflected, tail.arrival.reflected_db},
                        {BakedField::early_decay, decay.early_s},
                        {BakedField::late_decay, decay.late_s},
                        {BakedField::delay, emitter.in_sight ? 0 : arrival.detour_s},
                        {BakedField::predelay, std::exp(tail.log_predelay)},
                        {BakedField::low_band, tail.arrival.low_band_db},
                        {BakedField::high_band, tail.arrival.high_band_db}});
    values.direction = emitter.direction;
    return values;
  }

 private:
  [[nodiscard]] Tail measure_tail(size_t number) const {
    const Int3 point = receivers_.emitters[number].point;
    const Arrival& arrival = recording_.arrivals[receivers_.at(point)];
    if (arrival.reflected_energy <= 1e-20F || energy_to_db(arrival.energy + arrival.reflected_energy) < audible_db) {
      return {};
    }
    Tail tail{.energy_bins = recording_.tails.energy_bins(number), .arrival = smoothed_arrival(point)};
    for (float& bin : tail.energy_bins) bin /= arrival.reflected_energy;
    tail.log_predelay = std::log(std::clamp(recording_.tails.first_strong_reflection_s(number) - arrival.delay_s,
                                            shortest_predelay_s, reflection_window_s));
    return tail;
  }

  /// Calls `visit(receiver, weight)` for each neighbour of `point` that `counts` accepts and that is not behind a wall.
  template <typename Counts, typename Visit>
  void for_each_neighbour(Int3 point, std::span<const Neighbour> neighbours, const Counts& counts,
                          const Visit& visit) const {
    const Int3 own_cell = cells_[receivers_.at(point)];
    for (const auto& [offset, weight] : neighbours) {
      const uint32_t other = receivers_.at(point + offset);
      if (other != Receivers::none && counts(other) && recording_.grid.is_open_between(own_cell, cells_[other])) {
        visit(other, weight);
      }
    }
  }

  [[nodiscard]] ArrivalValues smoothed_arrival(Int3 point) const {
    ArrivalValues sum;
    Vec2 reflections(0);
    float total = 0;
    for_each_neighbour(
        point, for_arrivals_, [&](uint32_t other) { return recording_.arrivals[other].energy > 0; },
        [&](uint32_t other, float weight) {
          sum.add(arrivals_[other], weight);
          if (receivers_.points[other].counts_reflections) {
            reflections += weight * Vec2(arrivals_[other].reflected_db, 1);
          }
          total += weight;
        });
    ArrivalValues mean;
    mean.add(sum, 1 / total);
    mean.reflected_db = reflections.x / reflections.y;
    return mean;
  }

  [[nodiscard]] Tail pooled_tail(Int3 point, size_t bin_count) const {
    ArrivalValues arrivals;
    Tail pooled{std::vector<float>(bin_count)};
    float total = 0;
    const auto is_audible = [&](uint32_t other) {
      const uint32_t tail = receivers_.points[other].tail;
      return tail != ArrivalRecorder::no_tail && !tails_[tail].energy_bins.empty();
    };
    for_each_neighbour(point, (point & 1) == Int3(0) ? for_tails_ : for_half_step_tails_, is_audible,
                       [&](uint32_t other, float weight) {
                         const Tail& tail = tails_[receivers_.points[other].tail];
                         total += weight;
                         arrivals.add(tail.arrival, weight);
                         pooled.log_predelay += weight * tail.log_predelay;
                         pooled.energy_bins.resize(std::min(pooled.energy_bins.size(), tail.energy_bins.size()));
                         for (size_t bin = 0; bin < pooled.energy_bins.size(); ++bin) {
                           pooled.energy_bins[bin] += weight * tail.energy_bins[bin];
                         }
                       });
    pooled.arrival.add(arrivals, 1 / total);
    pooled.log_predelay /= total;
    return pooled;
  }

  const Recording& recording_;
  const Receivers& receivers_;
  std::vector<Neighbour> for_arrivals_ = neighbours_within(arrival_radius_m, 1);
  std::vector<Neighbour> for_tails_ = neighbours_within(tail_radius_m, 2);
  std::vector<Neighbour> for_half_step_tails_ = neighbours_within(tail_radius_m, 1);
  std::vector<Int3> cells_;  ///< `cells_` and `arrivals_` have one entry for each receiver.
  std::vector<ArrivalValues> arrivals_;
  std::vector<Tail> tails_;
};

}  // namespace

ProbePointer build_fields(ProbeSummary summary, const Recording& recording) {
  const FieldBuilder builder(recording, summary.position);
  std::vector<PlacedSample> samples(recording.receivers.emitters.size());
  for (size_t number = 0; number < samples.size(); ++number) {
    samples[number] = {recording.receivers.emitters[number].point, FieldSample::quantize(builder.values_of(number))};
  }
  using enum BakedField;
  return pack_probe(std::move(summary), samples,
                    SampleLayout::holding({initial, reflected, early_decay, late_decay, delay, direction, predelay,
                                           low_band, high_band}));
}

}  // namespace earshot
