#include "core/project/file/project_sections.h"

namespace earshot {
namespace {

/// Reads one number for all octaves, or a list of six. Returns nullopt for any other kind of value.
std::optional<OctaveAbsorption> read_octaves(const JsonField& field, float highest) {
  OctaveAbsorption values{};
  if (field.json().is_number()) {
    values.fill(field.number(0, highest));
  } else if (field.json().is_array() && field.json().size() == values.size()) {
    std::ranges::transform(field.items(), values.begin(),
                           [&](const JsonField& item) { return item.number(0, highest); });
  } else {
    return std::nullopt;
  }
  return values;
}

OctaveAbsorption read_absorption(const JsonField& field) {
  if (const auto absorption = read_octaves(field, 1)) return *absorption;
  field.fail_expecting("an absorption from 0 to 1, or six of those for 125 Hz to 4 kHz");
}

/// Reads the members that a material's object and a custom material's object have in common.
template <typename Material>
Material read_properties(JsonField& object) {
  Material material{read_absorption(object.at("absorption"))};
  material.scattering = object.number_or("scattering", default_scattering, 0, 1);
  if (const auto loss = object.find("loss_db")) {
    material.loss_db = read_octaves(*loss, max_transmission_loss_db);
    if (!material.loss_db) loss->fail_expecting("a loss from 0 to 120 dB, or six of those for 125 Hz to 4 kHz");
  }
  return material;
}

template <typename Material>
Json write_properties(const Material& material) {
  Json object{{"absorption", list_to_json(material.absorption)}};
  if (material.scattering != default_scattering) object["scattering"] = to_json(material.scattering);
  if (material.loss_db) object["loss_db"] = list_to_json(*material.loss_db);
  return object;
}

MaterialChoice read_material(JsonField choice, const ReadContext& context) {
  if (choice.json().is_string()) return choice.text();
  if (choice.json().is_number()) return choice.number(0, 1);
  if (const auto absorption = read_octaves(choice, 1)) return *absorption;
  if (!choice.json().is_object()) {
    choice.fail_expecting("a library name, an absorption from 0 to 1, six of those for 125 Hz to 4 kHz, or an object");
  }
  auto material = read_properties<MaterialProperties>(choice);
  material.unknown = choice.unknown_keys(context.warnings);
  return material;
}

Json write_material(const MaterialChoice& choice) {
  if (const auto* name = std::get_if<std::string>(&choice)) return *name;
  if (const auto* absorption = std::get_if<float>(&choice)) return to_json(*absorption);
  if (const auto* octaves = std::get_if<OctaveAbsorption>(&choice)) return list_to_json(*octaves);
  const auto& material = std::get<MaterialProperties>(choice);
  return with_unknown(write_properties(material), material.unknown);
}

CustomMaterial read_custom_material(JsonField field, const ReadContext& context) {
  if (!field.json().is_object()) return {read_absorption(field)};
  auto material = read_properties<CustomMaterial>(field);
  material.words = field.list("words", &JsonField::text);
  material.unknown = field.unknown_keys(context.warnings);
  return material;
}

Vec3 read_scale(const JsonField& field) {
  return field.json().is_array() ? field.point() : Vec3(field.number(-max_mesh_scale, max_mesh_scale));
}

MeshReference read_mesh(JsonField& object, const ReadContext& context) {
  MeshReference mesh{context.file_named(object.at("path"))};
  if (mesh.file.empty()) object.at("path").fail_expecting("the name of a mesh file");
  if (const auto unit = object.find("unit_m")) mesh.unit_m = unit->number(min_unit_m, max_unit_m);
  if (const auto up = object.find("up")) mesh.up = up->one_of(up_axis_names);
  mesh.position = object.point_or("position", mesh.position);
  mesh.rotation_deg = object.point_or("rotation_deg", mesh.rotation_deg);
  if (const auto scale = object.find("scale")) mesh.scale = read_scale(*scale);
  if (const auto use = object.find("use")) mesh.use = use->one_of(mesh_use_names);
  if (const auto material = object.find("material")) mesh.material = read_material(*material, context);
  mesh.id = object.text_or_empty("id");
  mesh.unknown = object.unknown_keys(context.warnings);
  return mesh;
}

Json write_mesh(const MeshReference& mesh, const std::filesystem::path& folder) {
  Json object{{"id", mesh.id}, {"path", name_from(folder, mesh.file)}};
  if (mesh.unit_m) object["unit_m"] = to_json(*mesh.unit_m);
  if (mesh.up) object["up"] = up_axis_names.of(*mesh.up);
  if (mesh.position != Vec3(0)) object["position"] = to_json(mesh.position);
  if (mesh.rotation_deg != Vec3(0)) object["rotation_deg"] = to_json(mesh.rotation_deg);
  if (mesh.scale != Vec3(1)) object["scale"] = to_json(mesh.scale);
  if (mesh.use != MeshUse::solid) object["use"] = mesh_use_names.of(mesh.use);
  if (mesh.material) object["material"] = write_material(*mesh.material);
  return with_unknown(object, mesh.unknown);
}

PartRule read_part_rule(JsonField& object, const ReadContext& context) {
  PartRule rule{.id = object.text_or_empty("id"), .match_material = object.text_or_empty("match_material")};
  if (const auto flag = object.find("match_flag")) rule.match_flag = flag->one_of(part_flag_names);
  const bool has_other_condition = rule.match_flag || !rule.match_material.empty();
  rule.match = has_other_condition ? object.text_or_empty("match") : object.at("match").text();
  if (const auto use = object.find("use")) rule.use = use->one_of(mesh_use_names);
  if (const auto material = object.find("material")) rule.material = read_material(*material, context);
  rule.unknown = object.unknown_keys(context.warnings);
  return rule;
}

Json write_part_rule(const PartRule& rule) {
  Json object{{"id", rule.id}};
  if (!rule.match.empty() || rule.title().empty()) object["match"] = rule.match;
  if (!rule.match_material.empty()) object["match_material"] = rule.match_material;
  if (rule.match_flag) object["match_flag"] = part_flag_names.of(*rule.match_flag);
  if (rule.use) object["use"] = mesh_use_names.of(*rule.use);
  if (rule.material) object["material"] = write_material(*rule.material);
  return with_unknown(object, rule.unknown);
}

}  // namespace

void read_level_section(JsonField& root, const ReadContext& context, Project& project) {
  JsonField level = root.at("level");
  project.meshes = level.list("meshes", [&](JsonField& mesh) { return read_mesh(mesh, context); });
  if (project.meshes.empty()) level.at("meshes").fail("a level needs at least one mesh");
  project.part_rules = level.list("parts", [&](JsonField& rule) { return read_part_rule(rule, context); });
  project.unknown_in_level = level.unknown_keys(context.warnings);
}

void write_level_section(const Project& project, const std::filesystem::path& folder, Json& root) {
  root["level"] = with_unknown(
      {{"meshes", write_list(project.meshes, [&](const MeshReference& mesh) { return write_mesh(mesh, folder); })},
       {"parts", write_list(project.part_rules, write_part_rule)}},
      project.unknown_in_level);
}

void read_material_sections(JsonField& root, const ReadContext& context, Tuning& tuning) {
  tuning.materials =
      read_table(root, "materials", [&](JsonField& material) { return read_material(material, context); });
  tuning.custom_materials = read_table(root, "custom_materials",
                                       [&](JsonField& material) { return read_custom_material(material, context); });
}

void write_material_sections(const Tuning& tuning, Json& root) {
  root["materials"] = write_table(tuning.materials, write_material);
  root["custom_materials"] = write_table(tuning.custom_materials, [](const CustomMaterial& material) {
    Json object = write_properties(material);
    object["words"] = material.words;
    return with_unknown(object, material.unknown);
  });
}

}  // namespace earshot
