#include <fmt/format.h>

#include "app/cli/inputs.h"
#include "core/bake/layout/probe_placement.h"
#include "core/base/formats/json_text.h"
#include "core/level/materials.h"
#include "core/workflow/waiting_probes.h"

namespace earshot {
namespace {

Json describe_materials(const Level& level, const Project& project) {
  Json list = Json::array();
  for (size_t index = 0; index < level.mesh.material_names.size(); ++index) {
    const std::string& name = level.mesh.material_names[index];
    const AcousticMaterial material = level.material_named(name, project);
    const MaterialLook look = level.look_of(name);
    const bool is_guessed = material.origin == MaterialOrigin::guessed;
    list.push_back({{"name", name},
                    {"acoustic", material.name},
                    {"area_m2", to_json(static_cast<float>(level.material_areas_m2[index]))},
                    {"absorption", to_json(material.absorption_at(project.bake.absorption_hz))},
                    {"absorption_octaves", list_to_json(material.absorption)},
                    {"scattering", to_json(material.scattering)},
                    {"loss_db", material.loss_db ? list_to_json(*material.loss_db) : Json()},
                    {"origin", material_origin_names.of(material.origin)},
                    {"confidence", to_json(material.confidence)},
                    {"guessed_from", is_guessed ? Json(clue_kind_names.of(material.clue_kind)) : Json()},
                    {"clue", is_guessed ? Json(material.clue) : Json()},
                    {"texture", look.texture.empty() ? Json() : Json(look.texture)},
                    {"color", look.color ? to_json(*look.color) : Json()}});
  }
  return list;
}

Json describe_parts(const Level& level, const Project& project) {
  Json list = Json::array();
  for (const auto& [mesh, part, use, first_triangle, end_triangle] : level.parts) {
    list.push_back({{"file", path_to_utf8(find_object(project.meshes, mesh)->file.filename())},
                    {"name", part.path},
                    {"triangles", part.triangle_count},
                    {"use", mesh_use_names.of(use)},
                    {"hidden", part.flags.is_hidden},
                    {"lower_detail", part.flags.is_lower_detail}});
  }
  return list;
}

Json describe_bake(const ProjectOptions& inputs, const std::optional<Bake>& bake, const Scene& scene,
                   std::span<const Vec3> layout) {
  Json by_quality = Json::object();
  for (const Quality quality : {Quality::draft, Quality::standard, Quality::fine}) {
    by_quality[std::string(quality_names.of(quality))] = bake ? bake->probes_done_at(quality) : 0;
  }
  std::map<std::string, size_t> by_engine;
  for (const ProbePointer& probe : bake ? bake->probes : std::vector<ProbePointer>()) {
    if (probe) ++by_engine[probe->summary().simulation.engine.name];
  }
  return {{"state", bake_state_names.of(state_of(bake, scene, layout))},
          {"probes_done", bake ? bake->probes_done() : 0},
          {"probes_waiting",
           WaitingProbes(inputs.bake.value_or(bake_files_of(inputs.project).back()), scene).count(layout, bake)},
          {"bytes", bake ? std::filesystem::file_size(bake_file_for(inputs)) : 0},
          {"probes_by_quality", by_quality},
          {"engine", scene.engine->id().name},
          {"probes_by_engine", by_engine},
          {"changed", bake ? changes_since(*bake, scene) : std::vector<std::string>()}};
}

/// Returns text such as " (texture brick.png, guessed from part Wall)", or nothing if only the material's name is
/// known.
std::string describe_clues(const Json& material) {
  std::vector<std::string> clues;
  const Json& from = material["guessed_from"];
  if (material["texture"].is_string() && from != "texture")
    clues.push_back("texture " + material["texture"].get<std::string>());
  if (from.is_string() && from != "name")
    clues.push_back(fmt::format("guessed from {} {}", from.get<std::string>(), material["clue"].get<std::string>()));
  return clues.empty() ? "" : printable(fmt::format(" ({})", fmt::join(clues, ", ")));
}

void print_info(const Json& info, const Box& bounds, const std::string& staleness) {
  const Vec3 size = bounds.size();
  fmt::print("Level: {} triangles, {:.2f} × {:.2f} m and {:.2f} m high, from {:.2f},{:.2f},{:.2f}\n",
             info["triangles"].get<size_t>(), size.x, size.z, size.y, bounds.min.x, bounds.min.y, bounds.min.z);
  fmt::print("\n{:>10}  {:>10}  {:<22} {:<9} {}\n", "Area (m²)", "Absorption", "Acoustic material", "Origin", "Name");
  for (const Json& material : info["materials"]) {
    fmt::print("{:>10.1f}  {:>10.2f}  {:<22} {:<9} {}\n", material["area_m2"].get<double>(),
               material["absorption"].get<double>(), material["acoustic"].get<std::string>(),
               material["origin"].get<std::string>(), material["name"].get<std::string>() + describe_clues(material));
  }
  if (info.contains("parts")) fmt::print("\n{:>10}  {:<10}  {}\n", "Triangles", "Use", "Part");
  for (const Json& part : info.value("parts", Json::array())) {
    fmt::print("{:>10}  {:<10}  {}: {}\n", part["triangles"].get<size_t>(), part["use"].get<std::string>(),
               part["file"].get<std::string>(), part["name"].get<std::string>());
  }
  const Json& bake = info["bake"];
  fmt::print("\nProbes: {}\nBake: {}", info["probes"].size(), bake["state"].get<std::string>());
  for (const auto& [quality, count] : bake["probes_by_quality"].items()) {
    if (count > 0) fmt::print(", {} at {}", count.get<size_t>(), quality);
  }
  if (bake["bytes"] > 0) fmt::print(", {} bytes", bake["bytes"].get<size_t>());
  fmt::print("\n");
  if (const auto waiting = bake["probes_waiting"].get<size_t>(); waiting > 0) {
    fmt::print("An interrupted bake left {}, which the next bake will reuse.\n", counted(waiting, "finished probe"));
  }
  for (const auto& [engine, count] : bake["probes_by_engine"].items()) {
    if (bake["engine"] == engine) continue;
    fmt::print("The {} engine made {}, which the next bake will replace with the {} engine's.\n", engine,
               counted(count.get<size_t>(), "probe"), bake["engine"].get<std::string>());
  }
  if (!staleness.empty()) fmt::print("{}\n", staleness);
}

}  // namespace

void run_info(const ProjectOptions& inputs, const InfoOptions& options) {
  const Project project = open_project(inputs);
  const Scene scene = open_scene(inputs, project);
  const Level& level = *scene.level;
  if (const auto doubt = implausible_size(level.bounds())) warn(*doubt);
  const std::vector<Vec3> layout = place_probes(level, project);
  scene.survey(layout);
  const std::optional<Bake> bake = open_bake(inputs);
  Json info{{"triangles", level.mesh.triangles.size()},
            {"bounds", {{"min", to_json(level.bounds().min)}, {"max", to_json(level.bounds().max)}}},
            {"materials", describe_materials(level, project)},
            {"probes", list_to_json(layout)},
            {"bake", describe_bake(inputs, bake, scene, layout)}};
  if (options.parts) info["parts"] = describe_parts(level, project);
  if (options.json) {
    fmt::print("{}\n", format_json_line(info));
  } else {
    print_info(info, level.bounds(), bake ? describe_staleness(*bake, scene) : std::string());
  }
}

}  // namespace earshot
