#include <fmt/format.h>

#include "core/base/formats/table.h"
#include "core/export/targets/linear_curve.h"
#include "core/export/targets/middleware_parts.h"
#include "core/export/targets/targets.h"

namespace earshot {
namespace {

struct FmodProperty {
  std::string_view name;  ///< The name of the property, or empty if an FMOD event has no property for the output.
  std::string_view unit;
  float factor = 1;
  Span range;
};

const FmodProperty& fmod_property_for(CurveOutput output) {
  constexpr Span fader{-80, 10};
  static constexpr std::array<FmodProperty, curve_output_names.names.size()> properties{
      {{"volume", "dB", 1, fader},
       {"dry_volume", "dB", 1, fader},
       {"send_level", "dB", 1, fader},
       {"reverb_decay_time", "ms", 1000, {100, 20'000}},
       {},
       {"reverb_early_delay", "ms", 1000, {0, 300}},
       {"lowpass_frequency", "Hz", 1, {20, 22'000}},
       {"highpass_frequency", "Hz", 1, {20, 22'000}},
       {"extent", "degrees", 360, {0, 360}},
       {},
       {"pitch", "semitones", 1, {-24, 24}},
       {},
       {},
       {},
       {},
       {}}};
  return properties.at(static_cast<size_t>(output));
}

std::string fmod_curve_lines(const FullCategory& category, const Curve& curve, Export& made) {
  const FmodProperty& property = fmod_property_for(curve.output);
  if (property.name.empty()) {
    leave_curve_out(category, curve, "no such property of an event", made);
    return {};
  }
  const auto convert = [&](float value) {
    return std::clamp(property.factor * value, property.range.low, property.range.high);
  };
  if (std::ranges::any_of(curve.points,
                          [&](CurvePoint point) { return convert(point.y) != property.factor * point.y; })) {
    leave_curve_out(category, curve,
                    fmt::format("its part beyond {} to {} {}", property.range.low, property.range.high, property.unit),
                    made);
  }
  const bool is_dry_filter = curve.output == CurveOutput::lowpass_hz && curve.input == CurveInput::obstruction;
  const CurveScale scale{convert, property.factor * scale_in_own_unit(axis_of(curve.output)).tolerance};
  std::string lines;
  for (const CurvePoint point : fitted_to_range(linear_points(curve.points, scale), range_of(curve.input))) {
    lines += table_line({text_cell(category.name()), fmod_parameter_for(curve.input),
                         fmt::format("{}{}", is_dry_filter ? "dry_" : "", property.name), fmt::to_string(point.x),
                         fmt::to_string(point.y), std::string(property.unit)});
  }
  return lines;
}

}  // namespace

Export export_fmod(const ExportJob& job) {
  Export made;
  std::string& parameters = made.files["fmod-parameters.csv"] = table_line({"parameter", "minimum", "maximum", "unit"});
  for (const CurveInput input : curve_input_names.all()) {
    parameters += table_line({fmod_parameter_for(input), fmt::to_string(range_of(input).low),
                              fmt::to_string(range_of(input).high), std::string(axis_of(input).unit)});
  }
  for (const auto& [name, range, unit, member] : band_parameters())
    parameters +=
        table_line({"Earshot" + name, fmt::to_string(range.low), fmt::to_string(range.high), std::string(unit)});
  made.files["fmod-categories.csv"] = category_table(job.design);
  std::string& curves = made.files["fmod-curves.csv"] =
      std::string(byte_order_mark) + table_line({"category", "parameter", "property", "x", "y", "unit"});
  for (const FullCategory& category : job.design.categories()) {
    for (const Curve& curve : playing_curves(category)) curves += fmod_curve_lines(category, curve, made);
  }
  add_reverb_responses(job, made);
  // FMOD keeps a response in 16 bits, of which the calibrated responses would use only 10 to 12.
  const std::vector<NormalisedResponse> responses = add_normalised_responses(job, "reverbs-normalised", made);
  std::string& returns = made.files["fmod-returns.csv"] =
      table_line({"return", "decay_time_ms", "response", "normalised_response", "gain_db"});
  for (size_t number = 0; number < responses.size(); ++number) {
    const ReverbBus& bus = job.design.reverb().buses()[number];
    const std::string name = job.design.name_of(bus);
    returns +=
        table_line({name, fmt::format("{:.0f}", 1000 * job.design.reverb().slot_of(bus).decay_s),
                    "reverbs/" + name + ".wav", responses[number].file, fmt::to_string(responses[number].gain_db)});
  }
  add_fmod_script(job, responses, made);
  leave_runtime_parts_out(job, made);
  return made;
}

}  // namespace earshot
