#include "core/export/targets/middleware_parts.h"

#include <fmt/format.h>

#include "core/base/formats/table.h"
#include "core/export/targets/linear_curve.h"

namespace earshot {
namespace {

void add_range_fade(Curve& curve, float max_distance_m) {
  const std::vector<CurvePoint> own = linear_points(curve.points, scale_in_own_unit(axis_of(curve.output)));
  curve.points.clear();
  std::ranges::copy_if(own, std::back_inserter(curve.points),
                       [&](CurvePoint point) { return point.x < 0.8F * max_distance_m; });
  // The fade is linear in amplitude, so each point lies 3 dB below the previous one. The last is silence.
  constexpr int steps = 20;
  for (int step = 0; step < steps; ++step) {
    const float distance_m = max_distance_m * (1 - 0.2F * std::exp2(-0.5F * static_cast<float>(step)));
    curve.points.push_back({distance_m, value_at(own, distance_m) + range_gain_db(distance_m, max_distance_m)});
  }
  curve.points.push_back({max_distance_m, -200});
}

}  // namespace

std::vector<BandParameter> band_parameters() {
  constexpr Span levels{silence_db, 60};
  const std::array banded{
      BandParameter{"Dry", levels, "dB", "dry_db"}, BandParameter{"Through", levels, "dB", "through_db"},
      BandParameter{"Wet", levels, "dB", "wet_db"}, BandParameter{"Decay", {0, longest_played_decay_s}, "s", "decay_s"},
      BandParameter{"LateEcho", levels, "dB", "late_echo_db"}};
  constexpr Names<Band, 3> endings{{"Low", "Mid", "High"}};
  std::vector<BandParameter> parameters;
  for (const auto& [name, range, unit, member] : banded) {
    for (const Band band : band_names.all())
      parameters.push_back(
          {name + std::string(endings.of(band)), range, unit, fmt::format("{}.{}", member, band_names.of(band))});
  }
  parameters.push_back({"LateEchoDelay", {0, max_late_echo_delay_s}, "s", "late_echo_delay_s"});
  parameters.push_back({"ReverbFocus", {0, 1}, "", "the length of reverb_direction"});
  parameters.push_back({"Nearness", {0, 1}, "", "nearness"});
  return parameters;
}

std::string fmod_parameter_for(CurveInput input) {
  return fmt::format("Earshot{}", axis_of(input).title);
}

std::vector<Curve> playing_curves(const FullCategory& category) {
  std::vector<Curve> curves;
  for (const FullCategory::OwnedCurve& owned : category.curves) {
    if (!owned.curve.off) curves.push_back(owned.curve);
  }
  if (const float max_distance_m = category.settings[Setting::max_distance_m]; max_distance_m > 0) {
    const Curve flat{CurveInput::distance, CurveOutput::gain_db, {{0, 0}}};
    const auto own = std::ranges::find_if(curves, [&](const Curve& curve) { return curve.maps_same_as(flat); });
    add_range_fade(own != curves.end() ? *own : curves.emplace_back(flat), max_distance_m);
  }
  return curves;
}

std::string category_table(const Design& design) {
  std::vector<std::string> header{"category"};
  for (const std::string_view name : setting_names.names) header.emplace_back(name);
  std::string table = std::string(byte_order_mark) + table_line(header);
  for (const FullCategory& category : design.categories()) {
    std::vector<std::string> cells{text_cell(category.name())};
    for (const float value : category.settings.values) cells.push_back(fmt::to_string(value));
    table += table_line(cells);
  }
  return table;
}

}  // namespace earshot
