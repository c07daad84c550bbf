#include <fmt/format.h>

#include "app/cli/inputs.h"
#include "audio/output/response_render.h"
#include "core/bake/job/engines.h"
#include "core/base/formats/json_text.h"
#include "core/workflow/pair_response.h"

namespace earshot {
namespace {

std::array<float, 3> in_all_bands(const ResponseValue& value, const Answer& answer) {
  std::array<float, 3> values{};
  std::ranges::transform(band_names.all(), values.begin(),
                         [&](Band band) { return std::round(100 * value.of(answer, band)) / 100; });
  return values;
}

void print_response_json(const PairResponse& response) {
  Json root{{"verdict", response.verdict()}, {"needs_probe", response.needs_probe()}};
  for (const auto& [name, answer] : {std::pair("simulated", response.simulated), {"baked", response.baked}}) {
    root[name] = {{"status", status_names.of(answer.status)}, {"delay_s", to_json(answer.acoustics.delay_s)}};
    for (const ResponseValue& value : response_values)
      root[name][std::string(value.key)] = list_to_json(in_all_bands(value, answer));
  }
  root["echogram"] = {{"bin_s", to_json(PairEchogram::bin_s)}};
  for (const Band band : band_names.all()) {
    Json& levels = root["echogram"][fmt::format("{}_db", band_names.of(band))] = Json::array();
    for (const BandValues& bin : response.echogram.bins)
      levels.push_back(to_json(std::round(10 * energy_to_db(bin[band])) / 10));
  }
  fmt::print("{}\n", format_json_line(root));
}

}  // namespace

void run_response(const ProjectOptions& inputs, const ResponseOptions& options) {
  const Project project = open_project(inputs);
  if (!options.output.empty()) guard_for(inputs, project).check(options.output);
  const auto source = std::ranges::find(project.sources, options.source, &Source::name);
  if (source == project.sources.end())
    throw Error(inputs.project, fmt::format("--source: there is no source \"{}\"", printable(options.source)));
  if (!options.listener && project.listeners.empty())
    throw Error(inputs.project, "the project has no listener; give one with --listener X,Y,Z");
  Pose pose = project.listeners.empty() ? Pose() : project.listeners.front().pose_at(0);
  pose.position = options.listener.value_or(pose.position);
  const std::optional<Vec3>& offset = source->follow;
  const Vec3 position = offset ? pose.position + pose.axes() * *offset : source->position_at(0);
  const Bake bake = bake_to_query(inputs, project);
  const PairResponse response =
      simulate_response(scene_of(import_level(project), project), bake, position, pose.position, project.bake.quality);
  if (!options.output.empty()) {
    Warnings warnings;
    save_response(project, *source, position, pose, bake, open_listening(inputs, project, bake.rooms), {},
                  options.output, warnings);
    warn(warnings);
  }
  if (options.json) {
    print_response_json(response);
    return;
  }
  fmt::print("{:18} {:>26}   {:>26}\n", "", "Here: low, mid, high", "Baked: low, mid, high");
  for (const ResponseValue& value : response_values) {
    fmt::print("{:18} {:8.2f}   {:8.2f}\n", fmt::format("{}, {}", value.title, value.unit),
               fmt::join(in_all_bands(value, response.simulated), " "),
               fmt::join(in_all_bands(value, response.baked), " "));
  }
  fmt::print("{}\n", response.verdict());
}

}  // namespace earshot
