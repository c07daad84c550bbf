#include <fmt/format.h>

#include "app/cli/inputs.h"
#include "core/bake/job/bake_job.h"
#include "core/bake/layout/probe_placement.h"
#include "core/base/formats/json_text.h"
#include "core/checks/compare/probe_table.h"

namespace earshot {
namespace {

Json row_as_json(const ProbeRow& row) {
  Json object;
  for (const ProbeColumn column : probe_column_names.all()) {
    Json& member = object[std::string(probe_column_names.of(column))];
    const std::optional<float>& value = row[column];
    if (!value) continue;
    member = to_json(*value);
    if (column == ProbeColumn::state || column == ProbeColumn::quality) member = row.text(column);
    if (column == ProbeColumn::probe || column == ProbeColumn::bytes) member = std::llround(*value);
  }
  return object;
}

}  // namespace

void run_probes(const ProjectOptions& inputs, const ProbesOptions& options) {
  const ProbeFilter filter(options.filter);
  const Project project = open_project(inputs);
  const Scene scene = open_scene(inputs, project);
  Bake bake = empty_bake(scene, place_probes(*scene.level, project));
  if (const auto saved = open_bake(inputs)) adopt_probes(*saved, bake);
  if (!options.json) fmt::print("{}\n", fmt::join(probe_column_names.names, ","));
  for (const ProbeRow& row : probe_rows(bake, &scene)) {
    if (!filter.accepts(row)) continue;
    std::array<std::string, probe_column_names.names.size()> cells;
    std::ranges::transform(probe_column_names.all(), cells.begin(),
                           [&](ProbeColumn column) { return row.text(column); });
    fmt::print("{}\n", options.json ? format_json_line(row_as_json(row)) : fmt::format("{}", fmt::join(cells, ",")));
  }
}

}  // namespace earshot
