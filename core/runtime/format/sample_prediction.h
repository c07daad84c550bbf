// Predicts a sample's codes from the samples that come before it in a tile. docs/bake-format.md gives the rule.
#pragma once

#include <algorithm>

#include "core/runtime/format/field_tile.h"
#include "core/runtime/format/sample_lanes.h"

namespace earshot {

struct SamplePrediction {
  /// Contexts 0 to 7 tell how much the neighbours disagree, and the odd ones that the prediction lies near the middle
  /// of two codes. Context 8 is for a sample with one audible neighbour, and 9 for a sample with none.
  static constexpr size_t context_count = 10;

  SampleLanes expected;
  SampleLanes flips;  ///< All bits are set where the prediction lay below `expected` before it was rounded.
  SampleLanes contexts;

  /// Returns the prediction for a sample that has no audible neighbour.
  static SamplePrediction repeating(const SampleLanes& last) {
    SamplePrediction prediction{last, {}, {}};
    prediction.contexts.fill(9);
    return prediction;
  }

  /// Returns a code's residual: its difference from the prediction, modulo 256, with the sign that makes a positive
  /// residual the more likely one.
  [[nodiscard]] uint8_t residual_of(size_t lane, uint8_t code) const {
    return ((code - expected[lane]) ^ flips[lane]) - flips[lane];
  }

  [[nodiscard]] SampleLanes codes_of(SampleLanes residuals) const {
    for (size_t lane = 0; lane < residuals.size(); ++lane)
      residuals[lane] = expected[lane] + (residuals[lane] ^ flips[lane]) - flips[lane];
    return residuals;
  }
};

/// The samples of a tile that are already coded.
class CodedSamples {
 public:
  /// Returns the place of a point of the tile.
  static size_t place_of(Int3 point) { return padded.offset_of(point); }

  SampleLanes& operator[](size_t place) { return known_[place]; }

  /// Returns the reaches of the three earlier neighbours, in two bits each.
  [[nodiscard]] int reaches_around(size_t place) const {
    return known_[place - steps[0]][0] + 4 * known_[place - steps[1]][0] + 16 * known_[place - steps[2]][0];
  }

  /// Predicts a sample as the mean of its three earlier neighbours, plus half of their rise from the three diagonal
  /// neighbours before them. `last` is the audible sample that was coded last.
  [[nodiscard]] SamplePrediction predict(size_t place, const SampleLanes& last) const {
    std::array<const SampleLanes*, 3> near{};
    size_t count = 0;
    for (const size_t step : steps) {
      near[count] = &known_[place - step];
      count += is_audible(place - step) ? 1 : 0;
    }
    if (count == 0) return SamplePrediction::repeating(last);
    const SampleLanes& a = *near[0];
    const SampleLanes& b = *near[count > 1 ? 1 : 0];
    const SampleLanes& c = *near[count - 1];
    const std::array diagonals{place - steps[0] - steps[1], place - steps[0] - steps[2], place - steps[1] - steps[2]};
    const int16_t of_slope =
        count == 3 && is_audible(diagonals[0]) && is_audible(diagonals[1]) && is_audible(diagonals[2]) ? 1 : 0;
    const int16_t of_a = count == 2 ? 3 : 2 + of_slope;
    const int16_t of_c = count == 2 ? 0 : 2 + of_slope;
    const uint8_t when_alone = count == 1 ? 8 : 0;
    SamplePrediction prediction;
#pragma GCC unroll 1
    for (size_t k = 0; k < a.size(); ++k) {
      const int before = known_[diagonals[0]][k] + known_[diagonals[1]][k] + known_[diagonals[2]][k];
      const auto unlimited = static_cast<int16_t>(of_a * (a[k] + b[k]) + of_c * c[k] - of_slope * before);
      const int16_t at_least_zero = std::max<int16_t>(unlimited, 0);
      const int16_t sixths = std::min<int16_t>(at_least_zero, 6 * 255);
      const auto expected = static_cast<uint16_t>(static_cast<uint16_t>(sixths + 3) / 6);
      const auto rest = static_cast<int8_t>(sixths - 6 * expected);
      const uint8_t low = std::min(a[k], b[k]);
      const uint8_t high = std::max(a[k], b[k]);
      const uint8_t spread = std::max(high, c[k]) - std::min(low, c[k]);
      prediction.expected[k] = static_cast<uint8_t>(expected);
      prediction.flips[k] = rest < 0 ? 0xFF : 0;
      prediction.contexts[k] = when_alone + (spread > 0 ? 2 : 0) + (spread > 1 ? 2 : 0) + (spread > 3 ? 2 : 0) +
                               (static_cast<uint8_t>(rest + 1) > 2 ? 1 : 0);
    }
    return prediction;
  }

 private:
  /// The tile with a border of unreached samples on its three low sides, so that every sample has earlier neighbours.
  static constexpr IndexBox padded{{-1, -1, -1}, {tile_shape.size.x + 1, tile_shape.size.y + 1, tile_shape.size.z + 1}};
  static constexpr std::array<size_t, 3> steps{1, padded.size.x, size_t{padded.size.x} * padded.size.y};

  [[nodiscard]] bool is_audible(size_t place) const {
    return known_[place][0] >= static_cast<int>(Reach::in_sight);
  }

  std::array<SampleLanes, steps[2] * padded.size.z> known_{};
};

}  // namespace earshot
