#include "audio/dsp/sinc.h"

#include <cmath>
#include <numbers>
#include <numeric>
#include <span>

namespace earshot {

SincTable::SincTable(size_t tap_count, size_t phases, double cutoff) : taps(tap_count), weights((phases + 1) * taps) {
  const double reach = static_cast<double>(taps) / 2;
  for (size_t phase = 0; phase <= phases; ++phase) {
    const std::span row = std::span(weights).subspan(phase * taps, taps);
    for (size_t tap = 0; tap < taps; ++tap) {
      const double offset =
          static_cast<double>(tap) + 1 - reach - static_cast<double>(phase) / static_cast<double>(phases);
      const double angle = std::numbers::pi * offset;
      const double cosine = std::cos(angle / reach);
      const double window = 0.34 + 0.5 * cosine + 0.16 * cosine * cosine;
      row[tap] = static_cast<float>(offset == 0 ? cutoff : window * std::sin(cutoff * angle) / angle);
    }
    const float sum = std::accumulate(row.begin(), row.end(), 0.0F);
    for (float& weight : row) weight /= sum;
  }
}

}  // namespace earshot
