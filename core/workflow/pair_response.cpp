#include "core/workflow/pair_response.h"

#include <fmt/format.h>

#include "core/base/error.h"
#include "core/runtime/query/query.h"

namespace earshot {

const std::array<ResponseValue, 4> response_values{{
    {"first_arrival_db", "First arrival", "dB",
     [](const Answer& answer, Band band) {
       const Acoustics own = answer.acoustics.in_band(band);
       return std::max(sum_db(own.initial_db, own.through_db[Band::mid]) - distance_loss_db(answer.straight_m),
                       silence_db);
     }},
    {"reflected_db", "Reflections", "dB",
     [](const Answer& answer, Band band) { return answer.acoustics.in_band(band).reflected_db; }},
    {"early_decay_s", "Early decay", "s",
     [](const Answer& answer, Band band) { return answer.acoustics.in_band(band).early_decay_s; }},
    {"late_decay_s", "Late decay", "s",
     [](const Answer& answer, Band band) { return answer.acoustics.in_band(band).late_decay_s; }},
}};

namespace {

struct ResponseGap {
  float size = 0;  ///< A size of 1 is 3 dB, or a quarter of a decay time.
  const ResponseValue* value = response_values.data();
  Band band = Band::mid;
};

ResponseGap largest_gap_of(const PairResponse& response) {
  ResponseGap largest;
  for (const Band band : band_names.all()) {
    // A level that is this far below the whole sound is masked, so its error cannot be heard.
    const float masked_db =
        sum_db(response_values[0].of(response.simulated, band), response_values[1].of(response.simulated, band)) - 15;
    for (const ResponseValue& value : response_values) {
      const float floor = value.unit == "dB" ? std::max(masked_db, -70.0F) : 0.4F;
      const auto [low, high] = std::minmax(
          {std::max(value.of(response.simulated, band), floor), std::max(value.of(response.baked, band), floor)});
      const float size = value.unit == "dB" ? (high - low) / 3 : (high / low - 1) * 4;
      if (size > largest.size) largest = {size, &value, band};
    }
  }
  return largest;
}

}  // namespace

bool PairResponse::needs_probe() const {
  return baked.status == Status::no_probe || (baked.status != Status::not_baked && largest_gap_of(*this).size > 1);
}

std::string PairResponse::verdict() const {
  if (baked.status == Status::not_baked)
    return "The probes around the listener are not baked, so there is nothing to compare with.";
  if (baked.status == Status::no_probe) return "The listener has no probe in sight, so the bake has no answer here.";
  if (!needs_probe()) return "The bake agrees with the simulation at this exact position, within 3 dB and 25%.";
  const auto [size, value, band] = largest_gap_of(*this);
  return fmt::format(
      "The probes may be too sparse here. {} in the {} band: {:.{}f} {} baked, but {:.{}f} {} at this exact position.",
      value->title, band_names.of(band), value->of(baked, band), value->unit == "dB" ? 1 : 2, value->unit,
      value->of(simulated, band), value->unit == "dB" ? 1 : 2, value->unit);
}

PairResponse simulate_response(const Scene& scene, const Bake& bake, Vec3 source, Vec3 listener, Quality quality,
                               const std::stop_token& stop) {
  Bake own = empty_bake(scene, {listener});
  own.probes[0] = simulate_probe(scene, listener, quality, stop);
  if (!own.probes[0]) throw Error("the simulation was stopped");
  if (own.probes[0]->summary().is_buried()) throw Error("the listener is walled in too tightly to be simulated");
  PairResponse response{source, listener,
                        Query(own).answer_with_doors(source_stencil(own, source), probe_stencil(own, 0)),
                        Query(bake).answer_with_doors(source, listener)};
  const Acoustics& acoustics = response.simulated.acoustics;
  const float longest_s = std::ranges::max(acoustics.bands_of(&Acoustics::late_decay_s).values);
  response.echogram =
      trace_echogram(scene, source, listener, acoustics.delay_s + std::clamp(0.8F * longest_s, 0.4F, 4.0F), stop);
  return response;
}

float fitted_level_db(const Acoustics& acoustics, float time_s) {
  constexpr float window_s = 0.01F;
  const float early_db_s = 60 / std::max(acoustics.early_decay_s, 0.01F);
  const float late_db_s = 60 / std::max(acoustics.late_decay_s, 0.01F);
  // The reflected energy is that of the 200 ms after the first window.
  const auto fallen = [&](float from_s, float to_s) {
    return db_to_energy(-early_db_s * from_s) - db_to_energy(-early_db_s * to_s);
  };
  const float start_db = acoustics.reflected_db + energy_to_db(fallen(-window_s / 2, window_s / 2) /
                                                               fallen(window_s, window_s + reflection_window_s));
  const float early_s = std::min(time_s, window_s + reflection_window_s);
  return start_db - early_db_s * early_s - late_db_s * (time_s - early_s);
}

}  // namespace earshot
