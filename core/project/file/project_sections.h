// The readers and writers of a project file's sections. Each reader is defined beside its writer, so that the two stay
// consistent.
#pragma once

#include "core/project/project.h"
#include "core/runtime/design_json/design_sections.h"

namespace earshot {

/// Read and write the sections that both a project and a library can contain.
Tuning read_tuning(JsonField& root, const ReadContext& context);
void write_tuning(const Tuning& tuning, const std::filesystem::path& folder, Json& root);

/// Read and write the sections "materials" and "custom_materials".
void read_material_sections(JsonField& root, const ReadContext& context, Tuning& tuning);
void write_material_sections(const Tuning& tuning, Json& root);

/// Read and write the sections "cues", "buses", "snapshots" and "reverb_sets".
void read_mixing_sections(JsonField& root, const ReadContext& context, Tuning& tuning);
void write_mixing_sections(const Tuning& tuning, const std::filesystem::path& folder, Json& root);

MixerSettings read_mixer_section(JsonField object, const ReadContext& context);
Json write_mixer_section(const MixerSettings& settings);

void read_level_section(JsonField& root, const ReadContext& context, Project& project);
void write_level_section(const Project& project, const std::filesystem::path& folder, Json& root);

BakeSettings read_bake_section(JsonField object, const ReadContext& context);
Json write_bake_section(const BakeSettings& settings);

/// Read and write the sections "listeners", "sources", "volumes", "doors" and "bookmarks".
void read_object_sections(JsonField& root, const ReadContext& context, Project& project);
void write_object_sections(const Project& project, const std::filesystem::path& folder, Json& root);

/// Read and write the sections "expectations" and "accepted".
void read_review_sections(JsonField& root, const ReadContext& context, Project& project);
void write_review_sections(const Project& project, Json& root);

RoomEdit read_room_edit(JsonField& object, const ReadContext& context);
Json write_room_edit(const RoomEdit& edit);

ExportPreset read_export_preset(JsonField& object, const ReadContext& context);
Json write_export_preset(const ExportPreset& preset, const std::filesystem::path& folder);

SoundMaterials read_sound_materials(JsonField& root, const ReadContext& context);
Json write_sound_material(const SoundMaterial& material);
/// Read and write a list of either one cue name or three names from small to large.
SizedCues read_sized_cues(const JsonField& list);
Json write_sized_cues(const SizedCues& cues);
/// Read and write the keys "impact_rules", "props" and "events" of the soundscape section.
void read_impact_sections(JsonField& object, const ReadContext& context, SoundscapeData& data);
void write_impact_sections(const SoundscapeData& data, Json& object);

SoundscapeData read_soundscape_section(JsonField object, const ReadContext& context);
/// Returns the soundscape section, omitting the keys that still have their default values.
Json write_soundscape_section(const SoundscapeData& data);
Json write_impact_rules(const ImpactRules& rules);
Json write_crowd_rules(const CrowdRules& rules);

/// Reads each number that `keys` describes into `owner`. A missing key leaves its member unchanged.
template <typename Owner, size_t Count>
void read_numbers(JsonField& object, const std::array<NumberKey<Owner>, Count>& keys, Owner& owner) {
  for (const NumberKey<Owner>& key : keys)
    owner.*key.value = object.number_or(key.key, owner.*key.value, key.lowest, key.highest);
}

/// Returns `object` with each number that `keys` describes appended, followed by the unknown keys of `owner`.
template <typename Owner, size_t Count>
Json with_numbers(Json object, const std::array<NumberKey<Owner>, Count>& keys, const Owner& owner) {
  for (const NumberKey<Owner>& key : keys) object[key.key] = to_json(owner.*key.value);
  return with_unknown(std::move(object), owner.unknown);
}

}  // namespace earshot
