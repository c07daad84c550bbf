#include "core/project/project_sections.h"

namespace earshot {
namespace {

EchoTuning read_echo(JsonField& object, const ReadContext& context) {
  EchoTuning echo;
  for (const EchoCurve curve : echo_curve_names.all()) {
    if (const auto points = object.find(std::string(echo_curve_names.of(curve)))) {
      echo.curves[curve] = read_curve_points(*points, wall_distance_axis(), axis_of(curve));
    }
  }
  echo.unknown = object.unknown_keys(context.warnings);
  return echo;
}

Json write_echo(const EchoTuning& echo) {
  Json object = Json::object();
  for (const EchoCurve curve : echo_curve_names.all()) {
    if (!echo.curves[curve].empty())
      object[std::string(echo_curve_names.of(curve))] = write_curve_points(echo.curves[curve]);
  }
  return with_unknown(object, echo.unknown);
}

}  // namespace

Tuning read_tuning(JsonField& root, const ReadContext& context) {
  Tuning tuning;
  read_material_sections(root, context, tuning);
  tuning.categories = read_categories(root, context);
  tuning.states = read_table(root, "states", [&](JsonField& state) {
    return GameState{state.number_or("fade_s", GameState().fade_s, 0, 3600), state.unknown_keys(context.warnings)};
  });
  tuning.echoes = read_table(root, "echoes", [&](JsonField& echo) { return read_echo(echo, context); });
  for (const auto& [name, echo] : tuning.echoes) {
    if (!echo_kind_names.find(name))
      root.at("echoes").fail(fmt::format("there is no \"{}\"; expected {}", name, echo_kind_names.listed()));
  }
  read_mixing_sections(root, context, tuning);
  return tuning;
}

void write_tuning(const Tuning& tuning, const std::filesystem::path& folder, Json& root) {
  write_material_sections(tuning, root);
  root["categories"] = write_table(tuning.categories, write_category);
  root["states"] = write_table(tuning.states, [](const GameState& state) {
    return with_unknown({{"fade_s", to_json(state.fade_s)}}, state.unknown);
  });
  root["echoes"] = write_table(tuning.echoes, write_echo);
  write_mixing_sections(tuning, folder, root);
}

}  // namespace earshot
