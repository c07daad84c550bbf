// The data of earshot_fmod.js: FMOD Studio's parameters, returns and events.

#include <fmt/format.h>

#include "core/base/formats/json_text.h"
#include "core/base/hash.h"
#include "core/base/os/files.h"
#include "core/export/targets/linear_curve.h"
#include "core/export/targets/middleware_parts.h"
#include "core/export/targets/targets.h"

namespace earshot {
namespace {

constexpr Span studio_levels_db{-80, 10};
constexpr Span studio_cutoffs_hz{20, 22'000};

/// A parameter through which the game passes one of the runtime's values on to an effect's property.
struct StudioControl {
  std::string key;  ///< Names the effect. For a send, it is the name of the return.
  std::string effect_type;
  std::string parameter;
  float initial = 0;

  [[nodiscard]] bool is_filter() const { return effect_type.ends_with("SimpleEffect"); }
  [[nodiscard]] bool is_send() const { return effect_type == "MixerSend"; }
};

/// Returns the controls in the order of an event's effects.
std::vector<StudioControl> studio_controls(const Design& design) {
  std::vector<StudioControl> controls{{"high-pass", "HighpassSimpleEffect", "EarshotHighpass", open_highpass_hz},
                                      {"wet low-pass", "LowpassSimpleEffect", "EarshotWetLowpass", open_lowpass_hz}};
  for (const ReverbBus& bus : design.reverb().buses()) {
    const std::string name = design.name_of(bus);
    controls.push_back({name, "MixerSend", "EarshotSend" + name.substr(name.find('_'))});
  }
  controls.push_back({"dry level", "GainEffect", "EarshotDryLevel", 1});
  controls.push_back({"dry low-pass", "LowpassSimpleEffect", "EarshotLowpass", open_lowpass_hz});
  return controls;
}

/// Returns the curve from a control's parameter to its property. The points are 2 dB or a third of an octave apart,
/// because FMOD does not document the scale on which it interpolates.
std::vector<CurvePoint> control_points(const StudioControl& control) {
  std::vector<CurvePoint> points{{0, control.is_filter() ? studio_cutoffs_hz.low : studio_levels_db.low}};
  for (int step = 0; step <= (control.is_filter() ? 30 : 45); ++step) {
    const float cutoff_hz =
        studio_cutoffs_hz.low * std::pow(studio_cutoffs_hz.high / studio_cutoffs_hz.low, static_cast<float>(step) / 30);
    const float level_db = studio_levels_db.low + 2 * static_cast<float>(step);
    points.push_back(control.is_filter() ? CurvePoint{cutoff_hz, cutoff_hz}
                                         : CurvePoint{db_to_gain(level_db), level_db});
  }
  return points;
}

std::vector<CurvePoint> studio_points(const Curve& curve, Span range, float max_step) {
  const CurveScale scale{[=](float value) { return std::clamp(value, range.low, range.high); }, 0.01F, max_step};
  return fitted_to_range(linear_points(curve.points, scale), range_of(curve.input));
}

std::vector<CurvePoint> studio_cutoff_points(const Curve& curve) {
  const CurveScale octaves{
      [](float hz) { return std::log2(std::clamp(hz, studio_cutoffs_hz.low, studio_cutoffs_hz.high)); }, 0.01F,
      1.0F / 3};
  std::vector<CurvePoint> points = fitted_to_range(linear_points(curve.points, octaves), range_of(curve.input));
  for (CurvePoint& point : points) point.y = std::round(10 * std::exp2(point.y)) / 10;
  return points;
}

/// Collects the effects of one event's master track, and the curves that automate them.
class StudioEvent {
 public:
  explicit StudioEvent(std::vector<StudioControl> controls) : controls_(std::move(controls)) {
    for (const StudioControl& control : controls_) {
      const std::string_view level = control.is_send() ? "level" : "gain";
      control_effects_.push_back(effect_json(control.key, control.effect_type));
      add_automation(control.key, control.key, control.is_filter() ? "cutoff" : level, control.parameter,
                     control_points(control));
    }
  }

  /// Returns false if the event has no property for the curve's output.
  bool add_curve(const Curve& curve) {
    std::string key = fmt::format("{} to {}", curve_input_names.of(curve.input), curve_output_names.of(curve.output));
    if (const int number = ++key_counts_[key]; number > 1) key += fmt::format(" {}", number);
    const std::string parameter = fmod_parameter_for(curve.input);
    const bool is_lowpass = curve.output == CurveOutput::lowpass_hz;
    const bool is_dry = curve.output == CurveOutput::dry_db || (is_lowpass && curve.input == CurveInput::obstruction);
    Json& effects = is_dry ? dry_effects_ : shared_effects_;
    if (curve.output == CurveOutput::gain_db || curve.output == CurveOutput::dry_db) {
      effects.push_back(effect_json(key, "GainEffect"));
      add_automation(key, key, "gain", parameter, studio_points(curve, studio_levels_db, 2));
    } else if (is_lowpass || curve.output == CurveOutput::highpass_hz) {
      effects.push_back(effect_json(key, is_lowpass ? "LowpassSimpleEffect" : "HighpassSimpleEffect"));
      add_automation(key, key, "cutoff", parameter, studio_cutoff_points(curve));
    } else if (curve.output == CurveOutput::wet_db) {
      for (const StudioControl& send : controls_) {
        if (send.is_send())
          add_automation(key + " of " + send.key, send.key, "level", parameter,
                         studio_points(curve, studio_levels_db, 2));
      }
    } else if (curve.output == CurveOutput::pitch) {
      add_automation(key, "", "pitch", parameter, studio_points(curve, {-24, 24}, infinity));
    } else {
      return false;
    }
    return true;
  }

  [[nodiscard]] Json json(const std::string& name, const std::string& note) const {
    Json effects = shared_effects_;
    for (const Json* later : {&control_effects_, &dry_effects_})
      effects.insert(effects.end(), later->begin(), later->end());
    effects.push_back(effect_json("spatializer", "SpatialiserEffect"));
    return {{"name", name}, {"note", note}, {"effects", effects}, {"curves", curves_}};
  }

 private:
  /// A filter starts fully open, so that it has no effect if a designer deletes its curve.
  static Json effect_json(const std::string& key, const std::string& type) {
    Json effect{{"key", key}, {"type", type}};
    if (type.starts_with("Lowpass")) effect["cutoff"] = to_json(studio_cutoffs_hz.high);
    if (type.starts_with("Highpass")) effect["cutoff"] = to_json(studio_cutoffs_hz.low);
    return effect;
  }

  /// An empty `effect` stands for the master track itself.
  void add_automation(const std::string& key, const std::string& effect, std::string_view property,
                      const std::string& parameter, const std::vector<CurvePoint>& points) {
    Json curve{{"key", key}, {"effect", effect}, {"property", property}, {"parameter", parameter}};
    for (const CurvePoint point : points) {
      curve["xs"].push_back(to_json(point.x));
      curve["ys"].push_back(to_json(point.y));
    }
    curves_.push_back(curve);
  }

  std::vector<StudioControl> controls_;
  std::map<std::string, int> key_counts_;
  Json shared_effects_ = Json::array();  ///< A category's effects in front of the sends.
  Json control_effects_ = Json::array();
  Json dry_effects_ = Json::array();  ///< A category's effects behind the sends.
  Json curves_ = Json::array();
};

Json studio_parameters(const std::vector<StudioControl>& controls) {
  Json parameters = Json::array();
  const auto add = [&](const std::string& name, Span range, float initial) {
    parameters.push_back({{"name", name},
                          {"minimum", to_json(range.low)},
                          {"maximum", to_json(range.high)},
                          {"initial", to_json(initial)}});
  };
  for (const StudioControl& control : controls)
    add(control.parameter, {0, control_points(control).back().x}, control.initial);
  for (const CurveInput input : curve_input_names.all()) add(fmod_parameter_for(input), range_of(input), 0);
  for (const BandParameter& parameter : band_parameters()) add("Earshot" + parameter.name, parameter.range, 0);
  return parameters;
}

Json studio_events(const Design& design, const std::vector<StudioControl>& controls, Export& made) {
  Json events = Json::array({StudioEvent(controls).json("Earshot", "For sounds whose curves the runtime applies")});
  for (const FullCategory& category : design.categories()) {
    StudioEvent event(controls);
    for (const Curve& curve : playing_curves(category)) {
      const bool is_in_table = curve.output == CurveOutput::decay_s || curve.output == CurveOutput::predelay_s ||
                               curve.output == CurveOutput::spread;
      if (!event.add_curve(curve) && is_in_table)
        leave_curve_out(category, curve, "in fmod-curves.csv, but not in the script", made);
    }
    events.push_back(
        event.json("Earshot_" + to_identifier(category.name()), "Category: " + printable(category.name())));
  }
  return events;
}

}  // namespace

void add_fmod_script(const ExportJob& job, const std::vector<NormalisedResponse>& responses, Export& made) {
  const std::vector<StudioControl> controls = studio_controls(job.design);
  Json design{{"level", printable(job.level_name)}, {"parameters", studio_parameters(controls)}};
  for (size_t number = 0; number < responses.size(); ++number) {
    design["returns"].push_back(
        {{"name", job.design.name_of(job.design.reverb().buses()[number])},
         {"response", responses[number].file},
         {"fingerprint", fmt::format("{:016x}", hash_bytes(made.files.at(responses[number].file)))},
         {"gain_db", to_json(responses[number].gain_db)}});
  }
  design["events"] = studio_events(job.design, controls, made);
  constexpr std::string_view placeholder = "EARSHOT_DESIGN";
  std::string script = read_file(resource_file("export/earshot_fmod.js"));
  // JSON in pure ASCII is also a JavaScript literal, whatever the names hold.
  script.replace(script.find(placeholder), placeholder.size(), design.dump(-1, ' ', true));
  made.files["earshot_fmod.js"] = script;
}

}  // namespace earshot
