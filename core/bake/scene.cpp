#include "core/bake/scene.h"

#include "core/bake/preset.h"
#include "core/base/hash.h"
#include "core/level/materials.h"

namespace earshot {
namespace {

uint64_t hash_of_settings(const BakeSettings& settings, const Level& level) {
  ByteWriter writer;
  writer.put(settings.quality);
  writer.put_list(settings.pinned_probes);
  if (!settings.auto_probes) return hash_bytes(writer.bytes());
  writer.put(settings.probe_spacing_m);
  writer.put_list(settings.extra_heights_m);
  writer.put_list(level.walkable);
  writer.put_list(level.navigation);
  for (const BakeVolume& volume : settings.volumes) {
    if (volume.kind == BakeVolumeKind::clutter) continue;
    writer.put(volume.kind);
    writer.put(volume.box);
    if (volume.kind == BakeVolumeKind::spacing) writer.put(volume.spacing_m);
  }
  return hash_bytes(writer.bytes());
}

}  // namespace

Scene::Scene(std::shared_ptr<const Level> imported, const Project& project) : level(std::move(imported)) {
  for (const std::string& name : level->mesh.material_names) {
    absorptions.push_back(resolve_material(name, project).absorption_at(project.bake.absorption_hz));
  }
  zones.push_back({{Vec3(0), Vec3(4 * max_coordinate_m)}, project.bake.clutter});
  for (const BakeVolume& volume : project.bake.volumes) {
    if (volume.kind == BakeVolumeKind::clutter) zones.push_back({volume.box, volume.clutter});
  }
  // By triangle, so that renaming a material changes nothing.
  ByteWriter materials;
  for (const uint32_t material : level->mesh.triangle_materials) materials.put(absorptions[material]);
  for (Zone& zone : zones) {
    for (const float bare : absorptions) zone.admittances.push_back(admittance_for(bare + zone.clutter * (1 - bare)));
    materials.put(zone.box);
    materials.put(zone.clutter);
  }
  inputs = {level->geometry_hash, hash_bytes(materials.bytes()), hash_of_settings(project.bake, *level)};
}

float Scene::admittance_at(Vec3 air, uint32_t material) const {
  size_t zone = zones.size() - 1;
  while (zone > 0 && !zones[zone].box.contains(air)) --zone;
  return zones[zone].admittances[material];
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
