#include "core/bake/scene.h"

#include "core/bake/preset.h"
#include "core/base/hash.h"
#include "core/level/materials.h"

namespace earshot {
namespace {

uint64_t hash_of_settings(const BakeSettings& settings) {
  ByteWriter writer;
  writer.put(settings.quality);
  writer.put(settings.auto_probes ? settings.probe_spacing_m : 0.0F);
  writer.put_list(settings.pinned_probes);
  return hash_bytes(writer.bytes());
}

}  // namespace

Scene::Scene(std::shared_ptr<const Level> imported, const Project& project) : level(std::move(imported)) {
  std::vector<float> absorptions;
  for (const std::string& name : level->mesh.material_names) {
    absorptions.push_back(resolve_material(name, project).absorption_at(project.bake.absorption_hz));
    admittances.push_back(admittance_for(absorptions.back()));
  }
  // By triangle, so that renaming a material changes nothing.
  std::vector<float> by_triangle(level->mesh.triangles.size());
  std::ranges::transform(level->mesh.triangle_materials, by_triangle.begin(),
                         [&](uint32_t material) { return absorptions[material]; });
  inputs = {level->geometry_hash, hash_bytes(bytes_of(by_triangle)), hash_of_settings(project.bake)};
}

uint64_t Scene::probe_inputs_hash() const {
  return hash_bytes(bytes_of(std::array{inputs.geometry_hash, inputs.materials_hash}), simulation_version);
}

float admittance_for(float absorption) {
  const auto absorbed = [](double b) { return 8 * b * (1 + b / (1 + b) - 2 * b * std::log1p(1 / b)); };
  constexpr double most_absorbent = 0.638;
  double low = 0;
  double high = most_absorbent;
  for (int halving = 0; halving < 40; ++halving) {
    const double middle = (low + high) / 2;
    (absorbed(middle) < absorption ? low : high) = middle;
  }
  return static_cast<float>(low);
}

std::vector<std::string> changes_since(const Bake& bake, const Scene& scene) {
  std::vector<std::string> changes;
  if (bake.inputs.geometry_hash != scene.inputs.geometry_hash) changes.emplace_back("geometry");
  if (bake.inputs.materials_hash != scene.inputs.materials_hash) changes.emplace_back("materials");
  if (bake.inputs.settings_hash != scene.inputs.settings_hash) changes.emplace_back("bake settings");
  const auto is_older = [hash = scene.probe_inputs_hash()](const ProbePointer& probe) {
    return probe && probe->summary().inputs_hash != hash;
  };
  if (changes.empty() && std::ranges::any_of(bake.probes, is_older)) changes.emplace_back("the inputs of some probes");
  return changes;
}

BakeState state_of(const std::optional<Bake>& bake, const Scene& scene, std::span<const Vec3> layout) {
  if (!bake) return BakeState::none;
  if (!changes_since(*bake, scene).empty()) return BakeState::stale;
  const bool is_whole = std::ranges::all_of(layout, [&](Vec3 position) { return bake->probe_at(position) != nullptr; });
  return is_whole ? BakeState::current : BakeState::partial;
}

Bake empty_bake(const Scene& scene, std::vector<Vec3> layout) {
  std::vector<ProbePointer> probes(layout.size());
  return {scene.inputs, emitter_lattice, scene.level->geometry, std::make_shared<ProbeLayout>(std::move(layout)),
          std::move(probes)};
}

}  // namespace earshot
