// What the exports for Wwise and for FMOD have in common.
#pragma once

#include "core/runtime/design/design.h"

namespace earshot {

/// A middleware parameter that carries one value of the runtime's EarshotBandMix.
struct BandParameter {
  std::string name;  ///< The name without the exporter's prefix, such as "DryLow".
  Span range;
  std::string_view unit;
  std::string member;  ///< Names the value in EarshotBandMix, such as "dry_db.low".
};

std::vector<BandParameter> band_parameters();

/// Returns the name of the FMOD parameter that carries a curve input.
std::string fmod_parameter_for(CurveInput input);

/// Returns the category's curves that are switched on. The fade toward its maximum distance is part of the curve from
/// distance to gain.
std::vector<Curve> playing_curves(const FullCategory& category);

/// Returns categories.csv, which lists each category's settings after inheritance.
std::string category_table(const Design& design);

}  // namespace earshot
