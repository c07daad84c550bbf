#include <fmt/format.h>

#include "app/cli/inputs.h"
#include "app/cli/map_picture.h"
#include "core/bake/store/previous_bake.h"
#include "core/base/formats/json_text.h"
#include "core/checks/compare/bake_diff.h"
#include "core/checks/report/report_formats.h"
#include "core/runtime/format/bake_format.h"

namespace earshot {
namespace {

Json change_as_json(const Change& change) {
  Json object{{"position", to_json(change.position)},
              {"measure", measure_names.of(change.measure)},
              {"band", band_names.of(change.band)},
              {"before", change.before ? to_json(*change.before) : Json()},
              {"after", change.after ? to_json(*change.after) : Json()},
              {"size", to_json(change.size)},
              {"message", change.message}};
  if (change.kind != Change::Kind::place) object["name"] = change.name;
  if (change.spot.source) object["source"] = to_json(*change.spot.source);
  return object;
}

}  // namespace

void run_diff(const ProjectOptions& inputs, const DiffOptions& options) {
  const Project project = open_project(inputs);
  const std::filesystem::path file = bake_file_for(inputs);
  OutputGuard guard = guard_for(inputs, project);
  guard.protect(options.before.value_or(previous_bake_file(file)), "the bake to compare with");
  if (!options.map.output.empty()) guard.check(options.map.output);
  const Bake after = read_verified_bake(file);
  if (!options.before && !std::filesystem::exists(previous_bake_file(file))) {
    throw Error(file, "no earlier bake is kept on this machine; give a bake file to compare with");
  }
  const Bake before = read_verified_bake(options.before.value_or(previous_bake_file(file)));
  warn_if_stale(inputs, project, after);
  const Listening listening = open_listening(inputs, project, after.rooms);
  if (!options.map.output.empty()) {
    write_map_picture(options.map, project, listening, after, &before,
                      options.before ? path_to_utf8(options.before->filename()) : "the previous bake");
  }
  const BakeDiff diff = compare_bakes(before, after, project, listening);
  const std::vector<std::string> causes = after.inputs.differences_from(before.inputs);
  Json root{{"compared", diff.places}, {"changed", diff.changed_places}, {"inputs", causes}};
  std::string text = diff.summary() + ".\n";
  if (!causes.empty()) text += fmt::format("The bakes differ in: {}\n", fmt::join(causes, ", "));
  for (const Change::Kind kind : change_kind_names.all()) {
    Json& list = root[fmt::format("{}s", change_kind_names.of(kind))] = Json::array();
    for (const Change& change : diff.changes) {
      if (change.kind != kind || list.size() >= options.top) continue;
      list.push_back(change_as_json(change));
      text += printable(fmt::format("{}{} at {}: {}", change_kind_names.of(kind),
                                    change.name.empty() ? "" : " \"" + change.name + '"',
                                    format_position(change.position), change.message)) +
              '\n';
    }
  }
  fmt::print("{}", options.json ? format_json(root) : text);
}

}  // namespace earshot
