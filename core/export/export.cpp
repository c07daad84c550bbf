#include "core/export/export.h"

#include <fmt/format.h>

#include "core/export/shared_code.h"
#include "core/export/targets/targets.h"
#include "core/project/file/project_file.h"
#include "core/project/library.h"
#include "core/runtime/design_json/design_file.h"

namespace earshot {
namespace {

std::string describe_export(const ExportJob& job, ExportTarget target, const Export& made) {
  std::string text =
      fmt::format("Exported by Earshot for {}, in format {}.\nTuned on the bake: {}\n", export_target_names.of(target),
                  design_format_version, job.bake_hash ? format_bake_hash(*job.bake_hash) : "none");
  if (!job.axes.empty()) text += fmt::format("The engine's X, Y and Z are Earshot's: {}\n", job.axes);
  if (!made.left_out.empty()) text += "\nNot in these files:\n";
  for (const std::string& line : made.left_out) text += fmt::format("- {}\n", line);
  return text;
}

}  // namespace

std::string_view usual_axes(ExportTarget target) {
  constexpr Names<ExportTarget, 9> axes{{"", "", "x,z,y", "-x,y,z", "x,y,z", "x,y,-z", "", "", ""}};
  return axes.of(target);
}

Export make_export(const Project& project, const std::filesystem::path& project_file, const std::optional<Bake>& bake,
                   const ExportPreset& preset, const std::optional<Scene>& scene,
                   const std::filesystem::path& bake_file) {
  const std::string_view name = export_target_names.of(preset.target);
  if (!preset.axes.empty() && usual_axes(preset.target).empty()) {
    throw Error(fmt::format("axes: only unreal, unity, godot and wwise have them, and not {}", name));
  }
  if (!preset.axes.empty() && !parse_axes(preset.axes)) {
    throw Error(fmt::format(R"(axes: expected {}, found "{}")", axes_example, preset.axes));
  }
  const bool has_rooms = exports_rooms(preset.target);
  std::shared_ptr<const RoomMap> rooms = has_rooms && bake ? bake->rooms : nullptr;
  if (has_rooms && scene) rooms = current_rooms(*scene, bake);
  const auto design = std::make_shared<Design>(design_data_of(project), rooms);
  ExportJob job{project,
                absolute_file(project_file).parent_path(),
                path_to_utf8(project_file.stem()),
                *design,
                bake ? std::optional(bake->file_hash) : std::nullopt,
                bake_file.empty() ? bake_file_of(project_file) : bake_file,
                preset.axes.empty() ? std::string(usual_axes(preset.target)) : preset.axes,
                rooms};
  if (rooms)
    job.room_acoustics =
        bake ? measure_rooms(*rooms, *bake, {design}) : decltype(job.room_acoustics)(rooms->rooms.size());
  constexpr std::array writers{export_json,  export_csv,  export_unreal,     export_unity, export_godot,
                               export_wwise, export_fmod, export_soundscape, export_game};
  Export made = writers.at(static_cast<size_t>(preset.target))(job);
  keep_one_copy_of_code(preset, made);
  if (has_rooms && !rooms)
    made.left_out.emplace_back("the rooms and portals: neither the level nor a bake with rooms could be read");
  const SoundscapeData& data = project.soundscape;
  const bool has_soundscape = !data.beds.empty() || !data.scatters.empty() || data.crowd_rules != CrowdRules() ||
                              !all_entries(project, &Tuning::sound_materials).empty();
  if (has_soundscape && preset.target != ExportTarget::soundscape) {
    made.left_out.push_back(fmt::format("{}crowds and ambience: see the soundscape export",
                                        preset.target == ExportTarget::csv ? "" : "impacts, "));
  }
  // Several levels may share a game's folder, so each of its files carries the level's name.
  const std::string about =
      preset.target == ExportTarget::game ? job.level_name + ".about.txt" : fmt::format("about-{}.txt", name);
  if (preset.target != ExportTarget::json) made.files[about] = describe_export(job, preset.target, made);
  return made;
}

std::optional<std::string> bake_warning_for_export(const std::optional<Bake>& bake, const std::string& staleness) {
  if (!bake) return "the level is not baked, so the export names no bake";
  if (!staleness.empty()) return "the bake is stale. " + staleness;
  if (bake->probes_done() == bake->probes.size()) return std::nullopt;
  return fmt::format("the bake has only {} of its {} probes", bake->probes_done(), bake->probes.size());
}

void keep_preset(Project& project, ExportPreset preset) {
  const auto same = std::ranges::find_if(project.exports, [&](const ExportPreset& other) {
    return other.target == preset.target && other.folder / "" == preset.folder / "";
  });
  if (same != project.exports.end()) {
    same->axes = preset.axes;
    return;
  }
  preset.id = new_object_id();
  project.exports.push_back(std::move(preset));
}

}  // namespace earshot
