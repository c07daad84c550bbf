// The targets game and json, which the Earshot runtime reads.

#include <fmt/format.h>

#include "core/audition/render_data_maker.h"
#include "core/base/os/files.h"
#include "core/export/targets/targets.h"
#include "core/project/file/project_sections.h"
#include "core/project/library.h"
#include "core/runtime/design_json/design_file.h"
#include "core/runtime/format/bake_format.h"

namespace earshot {
namespace {

Json runtime_design(const ExportJob& job) {
  DesignData data = design_data_of(job.project);
  // The built-in reverb sets that are in use are written too, so that a reader does not need to know them.
  for (size_t set = 0; set < job.design.reverb_sets().size(); ++set) {
    data.reverb_sets[job.design.reverb_sets()[set]] = job.design.reverb().sets()[set];
  }
  Json root = write_design({data, job.bake_hash}, job.project_folder);
  Tuning tuning;
  for_each_table([&](std::string_view /*kind*/, auto table) { tuning.*table = all_entries(job.project, table); });
  Json mixing;
  write_mixing_sections(tuning, job.project_folder, mixing);
  mixing.erase("reverb_sets");
  root.update(mixing);
  root["limits"] = write_mixer_section(job.project.mixer);
  root["limits"].erase("reverb_set");
  return root;
}

/// Opens the bake's file, which then stays readable even if a new bake takes its name.
std::shared_ptr<const ByteSource> bake_to_copy(const ExportJob& job) {
  if (!job.bake_hash) throw Error(job.bake_file, "no such file. A game needs the bake, so bake the level first");
  std::shared_ptr<const ByteSource> source = ByteSource::open(job.bake_file);
  if (read_bake(source).file_hash != *job.bake_hash)
    throw Error(job.bake_file, "was replaced during the export; export again");
  return source;
}

}  // namespace

Export export_game(const ExportJob& job) {
  Export made{.bakes = {{job.level_name + ".bake", bake_to_copy(job)}}};
  made.files[fmt::format("{}.{}", job.level_name, design_file_name)] = format_json(runtime_design(job));
  made.files[job.level_name + ".render"] = render_data_for(job.design.reverb(), made.warnings);
  return made;
}

Export export_json(const ExportJob& job) {
  Json root{{"$schema", "design.schema.json"}};
  root.update(runtime_design(job));
  return {{{std::string(design_file_name), format_json(root)},
           {"design.schema.json", read_file(resource_file("export/design.schema.json"))}}};
}

}  // namespace earshot
