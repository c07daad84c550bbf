// The three frequency bands of a hybrid bake. Each is two octaves wide.
#pragma once

#include <cstdint>

#include "core/base/names.h"
#include "core/base/units.h"

namespace earshot {

/// The low band is the octaves of 125 and 250 Hz, the mid band of 500 Hz and 1 kHz, and the high band of 2 and 4 kHz.
enum class Band : uint8_t { low, mid, high };
inline constexpr Names<Band, 3> band_names{{"low", "mid", "high"}};

using BandValues = ByEnum<Band, float, band_names.names.size()>;

inline constexpr BandValues band_centres_hz{{177, 707, 2828}};

/// The frequencies at which the low band meets the mid band, and the mid band meets the high band.
inline constexpr std::array<float, 2> crossovers_hz{354, 1414};

/// The gain of each band relative to the mid band, in dB. The mid band's own value is always 0.
using Tone = BandValues;

inline Tone tone_of(const BandValues& levels_db) {
  return {{levels_db[Band::low] - levels_db[Band::mid], 0, levels_db[Band::high] - levels_db[Band::mid]}};
}

/// Returns the level in each band of a sound that has `mid_db` in the mid band. Silence stays silent in every band.
inline BandValues levels_of(float mid_db, const Tone& tone) {
  BandValues levels_db;
  for (const Band band : band_names.all())
    levels_db[band] = mid_db > silence_db ? std::max(mid_db + tone[band], silence_db) : silence_db;
  return levels_db;
}

}  // namespace earshot
