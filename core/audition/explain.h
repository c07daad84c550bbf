#pragma once

#include "core/audition/explain_bake.h"
#include "core/audition/listening.h"

namespace earshot {

/// Returns a row for each step from the probes to the final Mix, in the order in which the steps apply. `other_route`
/// is the result of Query::other_route().
std::vector<ExplainRow> explain(const Bake& bake, const Answer& answer, const Emission& emission,
                                const Listening& listening, const std::optional<Route>& other_route,
                                float listener_yaw_deg = 0);

/// Returns a curve's title, such as "Occlusion → Gain".
std::string title_of(const Curve& curve);

/// Formats a value with the axis's number of decimals and its unit.
std::string format_on(const CurveAxis& axis, float value);

}  // namespace earshot
