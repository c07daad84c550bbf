#include <fmt/format.h>

#include "app/cli/inputs.h"
#include "app/cli/map_picture.h"

namespace earshot {

void run_heatmap(const ProjectOptions& inputs, const HeatmapOptions& options) {
  const Project project = open_project(inputs);
  guard_for(inputs, project).check(options.output);
  const Bake bake = bake_to_query(inputs, project);
  if (bake.probes_done() == 0 && options.field != Field::coverage && !is_of_the_path(options.field)) {
    throw Error(bake_file_for(inputs),
                "nothing is baked, so only --field coverage, diversion or door-loss can be drawn");
  }
  write_map_picture(options, project, open_listening(inputs, project, bake.rooms), bake);
  fmt::print("{}\n", path_to_utf8(options.output));
}

}  // namespace earshot
