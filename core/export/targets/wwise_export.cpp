#include <fmt/format.h>

#include "core/base/formats/json_sections.h"
#include "core/base/os/files.h"
#include "core/export/targets/linear_curve.h"
#include "core/export/targets/middleware_parts.h"
#include "core/export/targets/targets.h"
#include "core/runtime/api/middleware.h"

namespace earshot {
namespace {

/// The names that depend on the Wwise version. Wwise 2025 renamed the hierarchies and the container type.
struct WwiseNames {
  std::string file;
  std::string main_bus;
  std::string containers;
  std::string container_type;
};

/// A game parameter that passes one of earshot_to_wwise()'s values on to a property.
struct PassedValue {
  const char* parameter;
  const char* property;
  Span range;
};
constexpr std::array<PassedValue, 5> passed_values{{{"Earshot_Volume", "Volume", {silence_db, 60}},
                                                    {"Earshot_LPF", "OutputBusLowpass", {0, 100}},
                                                    {"Earshot_SendLPF", "GameAuxSendLPF", {0, 100}},
                                                    {"Earshot_HPF", "Highpass", {0, 100}},
                                                    {"Earshot_Pitch", "Pitch", {-wwise_max_cents, wwise_max_cents}}}};

/// Returns the scale for level curves. Wwise may interpolate levels linearly in amplitude, so neighbouring points are
/// kept at most 1 dB apart.
CurveScale wwise_level_scale() {
  return {[](float level_db) { return std::clamp(level_db, -200.0F, 200.0F); }, 0.01F, 1};
}

std::string wwise_parameter_for(CurveInput input) {
  return fmt::format("Earshot_{}", axis_of(input).title);
}

/// A curve's numbers are rounded to 4 decimals and to 6 digits. This returns 1 divided by the rounding step. Such
/// numbers come back from Wwise unchanged, so a later sending can tell whether a designer has edited the curve.
double wwise_units_in_one(double value) {
  return std::pow(10.0, 5 - std::floor(std::log10(std::max(std::abs(value), 10.0))));
}

double rounded_for_wwise(double value) {
  return std::round(value * wwise_units_in_one(value)) / wwise_units_in_one(value) + 0.0;
}

Json wwise_points(const std::vector<CurvePoint>& points) {
  Json list = Json::array();
  double next_x = infinity;
  for (size_t left = points.size(); left > 0; --left) {
    const CurvePoint point = points[left - 1];
    // Rounding must not merge the two sides of a step, or push a point in front of the first one.
    double x = rounded_for_wwise(point.x);
    if (x >= next_x) x = rounded_for_wwise(next_x - 1 / wwise_units_in_one(next_x));
    if (left > 1 && x <= rounded_for_wwise(points.front().x)) continue;
    list.push_back({{"x", x}, {"y", rounded_for_wwise(point.y)}, {"shape", "Linear"}});
    next_x = x;
  }
  std::reverse(list.begin(), list.end());  // NOLINT(modernize-use-ranges): Json's iterators do not meet the concepts.
  return list;
}

Json rtpc(std::string_view property, const std::string& parameter, const std::vector<CurvePoint>& points) {
  return {{"type", "RTPC"},
          {"name", ""},
          {"@PropertyName", property},
          {"@ControlInput", R"(\Game Parameters\Default Work Unit\)" + parameter},
          {"@Curve", {{"type", "Curve"}, {"points", wwise_points(points)}}}};
}

/// Returns the RTPC for a curve, or nullopt if a Wwise voice has no property for the curve's output.
std::optional<Json> rtpc_of(const Curve& curve) {
  const auto on = [&](std::string_view property, const CurveScale& scale) {
    return rtpc(property, wwise_parameter_for(curve.input),
                fitted_to_range(linear_points(curve.points, scale), range_of(curve.input)));
  };
  switch (curve.output) {
    case CurveOutput::gain_db:
      return on("Volume", wwise_level_scale());
    case CurveOutput::dry_db:
      return on("OutputBusVolume", wwise_level_scale());
    case CurveOutput::wet_db:
      return on("GameAuxSendVolume", wwise_level_scale());
    case CurveOutput::lowpass_hz:
      return on(curve.input == CurveInput::obstruction ? "OutputBusLowpass" : "Lowpass", {wwise_lowpass_of, 0.1F});
    case CurveOutput::highpass_hz:
      return on("Highpass", {wwise_highpass_of, 0.1F});
    case CurveOutput::pitch:
      return on("Pitch",
                {[](float semitones) { return std::clamp(100 * semitones, -wwise_max_cents, wwise_max_cents); }, 1});
    default:
      return std::nullopt;
  }
}

/// The calls describe a first sending, and fail rather than touch an object that exists. The editor and
/// send_to_wwise.py do not replay them, but compare their objects with those in Wwise.
Json call_to_add(const std::string& parent, const Json& children) {
  return {{"uri", "ak.wwise.core.object.set"},
          {"args",
           {{"objects", Json::array({{{"object", parent}, {"children", children}}})},
            {"onNameConflict", "fail"},
            {"listMode", "append"}}}};
}

Json game_parameters() {
  Json parameters = Json::array();
  const auto add = [&](const std::string& name, Span range) {
    parameters.push_back({{"type", "GameParameter"},
                          {"name", name},
                          {"@Min", to_json(range.low)},
                          {"@Max", to_json(range.high)},
                          {"@InitialValue", 0}});
  };
  for (const PassedValue& value : passed_values) add(value.parameter, value.range);
  for (const CurveInput input : curve_input_names.all()) add(wwise_parameter_for(input), range_of(input));
  for (const BandParameter& parameter : band_parameters()) {
    add("Earshot_" + parameter.name, parameter.range);
    parameters.back()["notes"] = "From EarshotBandMix: " + parameter.member;
  }
  return parameters;
}

Json aux_buses(const Design& design, const std::vector<NormalisedResponse>& responses) {
  constexpr int convolution_reverb_class = 8'323'075;
  // This is the default of the convolution reverb's Reverb Level, for which the bus's volume makes up too.
  constexpr float default_reverb_level_db = -20;
  auto next_response = responses.begin();
  return write_list(design.reverb().buses(), [&](const ReverbBus& bus) {
    const NormalisedResponse& response = *next_response++;
    const std::string name = design.name_of(bus);
    const Json effect{{"type", "Effect"},
                      {"name", name},
                      {"classId", convolution_reverb_class},
                      {"import", {{"files", Json::array({{{"audioFile", response.file}}})}}}};
    return Json{{"type", "AuxBus"},
                {"name", name},
                {"notes", fmt::format("Decay {} s", design.reverb().slot_of(bus).decay_s)},
                {"@BusVolume", to_json(response.gain_db - default_reverb_level_db)},
                {"@Effects", Json::array({{{"type", "EffectSlot"}, {"name", ""}, {"@Effect", effect}}})}};
  });
}

void add_attenuation(Json& calls) {
  calls.push_back(call_to_add("\\Attenuations\\Default Work Unit",
                              Json::array({{{"type", "Attenuation"}, {"name", "Earshot"}, {"@RadiusMax", 100}}})));
  const auto set_curve = [&](const char* type, float end_value) {
    calls.push_back({{"uri", "ak.wwise.core.object.setAttenuationCurve"},
                     {"args",
                      {{"object", R"(\Attenuations\Default Work Unit\Earshot)"},
                       {"curveType", type},
                       {"use", "Custom"},
                       {"points", wwise_points(linear_points({{0, 0}, {100, end_value}}, wwise_level_scale()))}}}});
  };
  for (const char* type : {"ObstructionVolumeUsage", "OcclusionVolumeUsage"}) set_curve(type, -wwise_full_loss_db);
  // These curves are flat, because distance attenuation and filtering are applied through the game parameters.
  for (const char* type : {"VolumeDryUsage", "VolumeWetGameUsage", "ObstructionLPFUsage", "OcclusionLPFUsage"})
    set_curve(type, 0);
}

Json category_containers(const Design& design, const WwiseNames& names) {
  return write_list(design.categories(), [&](const FullCategory& category) {
    Json curves = Json::array();
    for (const Curve& curve : playing_curves(category)) {
      if (const auto one = rtpc_of(curve)) curves.push_back(*one);
    }
    return Json{{"type", names.container_type},
                {"name", "Earshot_" + to_identifier(category.name())},
                {"notes", printable(category.name())},
                {"@RTPC", curves}};
  });
}

Json wwise_calls(const Design& design, const std::vector<NormalisedResponse>& responses, const WwiseNames& names) {
  Json calls = Json::array({call_to_add("\\Game Parameters\\Default Work Unit", game_parameters()),
                            call_to_add(names.main_bus, aux_buses(design, responses))});
  add_attenuation(calls);
  Json passed = Json::array();
  for (const auto& [parameter, property, range] : passed_values) {
    const CurveScale scale = std::string_view(property) == "Volume" ? wwise_level_scale() : CurveScale();
    passed.push_back(
        rtpc(property, parameter, linear_points({{range.low, range.low}, {range.high, range.high}}, scale)));
  }
  calls.push_back(
      call_to_add(names.containers, Json::array({{{"type", names.container_type},
                                                  {"name", "Earshot"},
                                                  {"@UseGameAuxSends", true},
                                                  {"@ListenerRelativeRouting", true},
                                                  {"@3DSpatialization", 1},
                                                  {"@Attenuation", R"(\Attenuations\Default Work Unit\Earshot)"},
                                                  {"@RTPC", passed},
                                                  {"children", category_containers(design, names)}}})));
  return {{"calls", calls}};
}

}  // namespace

Export export_wwise(const ExportJob& job) {
  Export made{{{"send_to_wwise.py", read_file(resource_file("export/send_to_wwise.py"))}}};
  const std::vector<NormalisedResponse> responses = add_normalised_responses(job, "reverbs", made);
  for (const WwiseNames& names :
       {WwiseNames{"wwise-2024.json", R"(\Master-Mixer Hierarchy\Default Work Unit\Master Audio Bus)",
                   R"(\Actor-Mixer Hierarchy\Default Work Unit)", "ActorMixer"},
        WwiseNames{"wwise-2025.json", R"(\Busses\Default Work Unit\Main Audio Bus)", R"(\Containers\Default Work Unit)",
                   "PropertyContainer"}}) {
    made.files[names.file] = format_json(wwise_calls(job.design, responses, names));
  }
  made.files["wwise-categories.csv"] = category_table(job.design);
  add_wwise_rooms(job, made);
  for (const FullCategory& category : job.design.categories()) {
    for (const FullCategory::OwnedCurve& owned : category.curves) {
      if (!owned.curve.off && !rtpc_of(owned.curve))
        leave_curve_out(category, owned.curve, "no such property of a voice", made);
    }
  }
  made.left_out.emplace_back(
      "that the strongest filter counts: set the project's filter behaviour to use the highest value");
  leave_runtime_parts_out(job, made);
  return made;
}

}  // namespace earshot
