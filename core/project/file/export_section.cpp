#include "core/project/file/project_sections.h"

namespace earshot {

ExportPreset read_export_preset(JsonField& object, const ReadContext& context) {
  ExportPreset preset{object.at("target").one_of(export_target_names), context.file_named(object.at("folder")),
                      object.text_or_empty("axes"), object.text_or_empty("id")};
  if (preset.folder.empty()) object.at("folder").fail_expecting("the name of a folder");
  if (!preset.axes.empty() && !parse_axes(preset.axes)) object.at("axes").fail_expecting(axes_example);
  preset.unknown = object.unknown_keys(context.warnings);
  return preset;
}

Json write_export_preset(const ExportPreset& preset, const std::filesystem::path& folder) {
  Json object{{"id", preset.id},
              {"target", export_target_names.of(preset.target)},
              {"folder", name_from(folder, preset.folder)}};
  if (!preset.axes.empty()) object["axes"] = preset.axes;
  return with_unknown(object, preset.unknown);
}

}  // namespace earshot
