#pragma once

#include "core/bake/rays/pair_echogram.h"
#include "core/runtime/acoustics.h"

namespace earshot {

/// The sound between one source and one listener, simulated for exactly those positions, beside the bake's answer. All
/// doors are open, and no design applies.
struct PairResponse {
  Vec3 source{0};
  Vec3 listener{0};
  Answer simulated;  ///< The answer of a probe that stands where the listener does.
  Answer baked;      ///< The answer that is blended from the bake's probes.
  PairEchogram echogram;

  /// Returns a sentence that says whether the two answers agree, or where they differ most.
  [[nodiscard]] std::string verdict() const;
  /// Returns whether a probe at the listener's position would make an audible difference.
  [[nodiscard]] bool needs_probe() const;
};

/// One value of an answer that the two can be compared in.
struct ResponseValue {
  std::string_view key;
  std::string_view title;
  std::string_view unit;
  float (*of)(const Answer&, Band);
};
/// The levels are relative to free field at 1 m.
extern const std::array<ResponseValue, 4> response_values;

/// Simulates one probe with the scene's engine, and traces the echogram. Throws if the listener is walled in, or if a
/// stop is requested.
PairResponse simulate_response(const Scene& scene, const Bake& bake, Vec3 source, Vec3 listener, Quality quality,
                               const std::stop_token& stop = {});

/// Returns the level of the reverb that an answer describes, in a window of 10 ms at `time_s` after the first arrival.
float fitted_level_db(const Acoustics& acoustics, float time_s);

}  // namespace earshot
