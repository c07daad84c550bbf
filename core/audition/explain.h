#pragma once

#include "core/audition/listening.h"
#include "core/runtime/stencil.h"

namespace earshot {

/// What a row of an explanation comes from.
enum class Cause : uint8_t { probe, bake, volume, category, curve, source, result, reverb };
inline constexpr Names<Cause, 8> cause_names{
    {"probe", "bake", "volume", "category", "curve", "source", "result", "reverb"}};

struct ExplainRow {
  Cause cause = Cause::result;
  std::string step;
  std::string effect;
  std::string name;   ///< The category's name or the volume's id.
  size_t number = 0;  ///< The probe's, or the curve's place in its full category.

  bool operator==(const ExplainRow&) const = default;
};

/// A row for each step from the probes to the final Mix, in the order in which they are taken.
std::vector<ExplainRow> explain(const Bake& bake, const Answer& answer, const Emission& emission,
                                const Listening& listening);

/// "Occlusion → Gain".
std::string title_of(const Curve& curve);

/// With the axis's decimals and unit.
std::string format_on(const CurveAxis& axis, float value);

}  // namespace earshot
