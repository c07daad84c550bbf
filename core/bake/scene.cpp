#include "core/bake/scene.h"

#include <fmt/format.h>

#include <mutex>
#include <unordered_map>

#include "core/bake/air/air_graph_builder.h"
#include "core/bake/emitter_region.h"
#include "core/base/hash.h"
#include "core/base/text.h"
#include "core/level/cache.h"
#include "core/level/materials.h"
#include "core/level/parallel.h"
#include "core/level/rooms/find_rooms.h"

namespace earshot {
namespace {

/// Released bakes hold hashes that were made with this seed. Changing it would make them all stale.
constexpr uint64_t inputs_hash_seed = 1;

uint64_t place_key_of(Vec3 probe) {
  return hash_bytes(bytes_of(std::span(&probe, 1)));
}

struct Survey {
  std::vector<Scene::Surroundings> of_probes;

  void write(ByteWriter& writer) const { writer.put_list(of_probes); }
  static Survey read(ByteReader& reader) { return {reader.get_list<Scene::Surroundings>()}; }
};

/// Joins names as "a", "a and b" or "a, b and c".
std::string join_input_names(const std::vector<std::string>& names) {
  std::string text;
  for (size_t index = 0; index < names.size(); ++index) {
    if (index > 0) text += index + 1 == names.size() ? " and " : ", ";
    text += names[index];
  }
  return text;
}

}  // namespace

uint64_t hash_of_settings(const BakeSettings& settings, const Level& level) {
  ByteWriter writer;
  writer.put(settings.quality);
  writer.put_list(settings.pinned_probes);
  if (settings.auto_probes) {
    writer.put(settings.probe_spacing_m);
    writer.put_list(settings.extra_heights_m);
    writer.put_list(level.walkable);
    writer.put_list(level.navigation);
  }
  for (const BakeVolume& volume : settings.volumes) {
    if (volume.kind == BakeVolumeKind::clutter) continue;
    writer.put(volume.kind);
    writer.put(volume.box);
    if (volume.kind == BakeVolumeKind::spacing) writer.put(volume.spacing_m);
    if (volume.kind == BakeVolumeKind::quality) writer.put(volume.quality);
  }
  return hash_bytes(writer.bytes());
}

struct Scene::Cache {
  /// The hashes of the triangles with the absorption of one octave, or with all properties of their materials.
  struct Hashes {
    /// Prefix sums of the triangles' hashes, in the order of the level's index. Hashes are summed so that the result
    /// does not depend on the order of the triangles in the mesh files.
    std::vector<uint64_t> running_sums{0};
    std::unordered_map<uint64_t, Surroundings> by_place;
  };
  Hashes one_octave;
  Hashes all_octaves;
  std::unordered_map<uint64_t, uint64_t> by_column;
  std::unordered_map<uint64_t, bool> reach_fits;  ///< Whether the RayReach with each hash is unchanged.
  std::mutex mutex;

  std::once_flag has_wall_losses;
  std::shared_ptr<const WallLosses> wall_losses;
  std::vector<RoomEdit> room_edits;
  std::once_flag has_rooms;
  std::shared_ptr<const RoomMap> rooms;
  std::once_flag has_engine_data;
  std::shared_ptr<const void> engine_data;
};

Scene::Scene(std::shared_ptr<const Level> imported, const Project& project, const ProbeEngine& probe_engine)
    : level(std::move(imported)),
      engine(&probe_engine),
      has_transmission(project.bake.transmission && engine->uses_all_octaves()),
      cache_(std::make_shared<Cache>()) {
  std::vector<float> in_one_octave;
  std::vector<uint64_t> surface_hashes;
  for (const std::string& name : level->mesh.material_names) {
    const AcousticMaterial material = level->material_named(name, project);
    const Surface& surface = surfaces.emplace_back(Surface::of(material, project.bake.transmission));
    surface_hashes.push_back(hash_bytes(bytes_of(std::span(&surface, 1))));
    in_one_octave.push_back(material.absorption_at(project.bake.absorption_hz));
    absorptions.push_back(engine->uses_all_octaves() ? mean_in_band(surface.absorption, Band::low)
                                                     : in_one_octave.back());
  }
  zones.push_back({{Vec3(0), Vec3(4 * max_coordinate_m)}, project.bake.clutter});
  for (const BakeVolume& volume : project.bake.volumes) {
    if (volume.kind == BakeVolumeKind::clutter) zones.push_back({volume.box, volume.clutter});
  }
  // Absorption is hashed per triangle, so that renaming a material does not make the bake stale.
  ByteWriter materials;
  for (const uint32_t material : level->mesh.triangle_materials) materials.put(in_one_octave[material]);
  for (Zone& zone : zones) {
    for (const float bare : absorptions) zone.admittances.push_back(admittance_for(bare + zone.clutter * (1 - bare)));
    materials.put(zone.box);
    materials.put(zone.clutter);
  }
  uint64_t octaves_hash = 1;
  for (Cache::Hashes* hashes : {&cache_->one_octave, &cache_->all_octaves})
    hashes->running_sums.reserve(level->mesh.triangles.size() + 1);
  for (const uint32_t triangle : level->index.order()) {
    const uint32_t material = level->mesh.triangle_materials[triangle];
    const auto add = [&](Cache::Hashes& hashes, uint64_t seed) {
      hashes.running_sums.push_back(hashes.running_sums.back() +
                                    hash_bytes(bytes_of(level->mesh.triangles[triangle]), seed));
    };
    add(cache_->one_octave, std::bit_cast<uint32_t>(in_one_octave[material]));
    add(cache_->all_octaves, surface_hashes[material]);
    octaves_hash += surface_hashes[material] * (2 * uint64_t{triangle} + 1);
  }
  inputs = {level->geometry_hash, hash_bytes(materials.bytes()), hash_of_settings(project.bake, *level),
            engine->uses_all_octaves() ? octaves_hash : 0, hash_of_room_edits(project.room_edits)};
  cache_->room_edits = project.room_edits;
}

const Scene::Zone& Scene::zone_at(Vec3 point) const {
  size_t zone = zones.size() - 1;
  while (zone > 0 && !zones[zone].box.contains(point)) --zone;
  return zones[zone];
}

std::shared_ptr<const WallLosses> Scene::wall_losses() const {
  if (!has_transmission) return nullptr;
  std::call_once(cache_->has_wall_losses,
                 [&] { cache_->wall_losses = std::make_shared<WallLosses>(wall_losses_of(*level, surfaces)); });
  return cache_->wall_losses;
}

std::shared_ptr<const RoomMap> Scene::rooms() const {
  std::call_once(cache_->has_rooms, [&] { cache_->rooms = rooms_of(*level, cache_->room_edits); });
  return cache_->rooms;
}

const void* Scene::engine_data(const std::function<std::shared_ptr<const void>()>& make) const {
  std::call_once(cache_->has_engine_data, [&] { cache_->engine_data = make(); });
  return cache_->engine_data.get();
}

void Scene::write_contents(const Box& box, bool in_all_octaves, ByteWriter& writer) const {
  const std::vector<uint64_t>& sums = (in_all_octaves ? cache_->all_octaves : cache_->one_octave).running_sums;
  uint64_t triangles = 0;
  level->index.for_each_run(
      box, [&](const Box& /*bounds*/, uint32_t first, uint32_t end) { triangles += sums[end] - sums[first]; });
  writer.put(triangles);
  for (const Zone& zone : zones) {
    if (!zone.box.bounds().overlaps(box)) continue;
    writer.put(zone.box);
    writer.put(zone.clutter);
  }
}

Scene::Surroundings Scene::around(Vec3 probe, bool in_all_octaves) const {
  const uint64_t place = place_key_of(probe);
  auto& by_place = (in_all_octaves ? cache_->all_octaves : cache_->one_octave).by_place;
  {
    const std::scoped_lock lock(cache_->mutex);
    if (const auto found = by_place.find(place); found != by_place.end()) return found->second;
  }
  const IndexBox emitters = emitter_region(*level, probe);
  ByteWriter writer;
  writer.put(emitters);
  write_contents(engine->influence_of(emitters), in_all_octaves, writer);
  const std::scoped_lock lock(cache_->mutex);
  return by_place[place] = {emitters, hash_bytes(writer.bytes(), inputs_hash_seed)};
}

void Scene::survey(std::span<const Vec3> probes) const {
  ByteWriter key;
  key.put(inputs);
  key.put_list(engine->id().name);
  key.put_list(probes);
  const Survey survey = cached("surroundings", hash_bytes(key.bytes()), level->mesh.triangles.size(), [&] {
    Survey made{std::vector<Surroundings>(probes.size())};
    for_each_in_parallel(probes.size(), [&](size_t probe) { made.of_probes[probe] = around(probes[probe]); });
    return made;
  });
  const std::scoped_lock lock(cache_->mutex);
  auto& by_place = (engine->uses_all_octaves() ? cache_->all_octaves : cache_->one_octave).by_place;
  for (size_t probe = 0; probe < probes.size(); ++probe)
    by_place[place_key_of(probes[probe])] = survey.of_probes.at(probe);
}

RayReach Scene::ray_reach_of(Vec3 probe, std::vector<RayReach::Column> columns) const {
  const std::scoped_lock lock(cache_->mutex);
  std::vector<uint64_t> hashes;
  for (const RayReach::Column& column : columns) {
    const Box bounds = column.bounds(probe);
    const auto [entry, is_new] = cache_->by_column.try_emplace(hash_bytes(bytes_of(std::span(&bounds, 1))));
    if (is_new) {
      ByteWriter writer;
      write_contents(bounds, true, writer);
      entry->second = hash_bytes(writer.bytes(), entry->first);
    }
    hashes.push_back(entry->second);
  }
  return {std::move(columns), hash_bytes(bytes_of(hashes))};
}

bool Scene::fits(const ProbePointer& probe) const {
  if (!probe) return false;
  const ProbeSummary& summary = probe->summary();
  if (summary.inputs_hash != around(summary.position, summary.ray_reach.has_value()).hash) return false;
  if (!summary.ray_reach) return true;
  const RayReach& reach = *summary.ray_reach;
  {
    const std::scoped_lock lock(cache_->mutex);
    if (const auto known = cache_->reach_fits.find(reach.hash); known != cache_->reach_fits.end()) return known->second;
  }
  const bool is_unchanged = ray_reach_of(summary.position, reach.columns).hash == reach.hash;
  const std::scoped_lock lock(cache_->mutex);
  return cache_->reach_fits[reach.hash] = is_unchanged;
}

ProbePointer simulate_probe(const Scene& scene, Vec3 position, Quality quality, const std::stop_token& stop,
                            ProbeCost* cost) {
  ProbeCost unused;
  return scene.engine->simulate(scene, position, quality, stop, cost != nullptr ? *cost : unused);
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

size_t count_stale_probes(const Bake& bake, const Scene& scene) {
  return std::ranges::count_if(bake.probes, [&](const ProbePointer& probe) { return probe && !scene.fits(probe); });
}

std::vector<std::string> changes_since(const Bake& bake, const Scene& scene) {
  std::vector<std::string> changes = bake.inputs.differences_from(scene.inputs);
  if (changes.empty() && count_stale_probes(bake, scene) > 0)
    changes.emplace_back("the level around probes that were not baked again");
  return changes;
}

std::string describe_staleness(const Bake& bake, const Scene& scene) {
  const size_t stale = count_stale_probes(bake, scene);
  if (stale == 0) {
    if (bake.inputs == scene.inputs) return {};
    return fmt::format("Every baked probe is still valid, but the file is out of date because {} changed.",
                       join_input_names(bake.inputs.differences_from(scene.inputs)));
  }
  // Bake settings choose the probes' positions and quality. Neither they nor the rooms make a baked probe stale.
  BakeInputs without_settings = bake.inputs;
  without_settings.settings_hash = scene.inputs.settings_hash;
  without_settings.room_edits_hash = scene.inputs.room_edits_hash;
  const std::vector<std::string> causes = without_settings.differences_from(scene.inputs);
  // An area bake records the current inputs, even if it keeps stale probes outside its area.
  const std::string reason = causes.empty()
                                 ? fmt::format("{} left out of an area bake", stale == 1 ? "it was" : "they were")
                                 : join_input_names(causes) + " changed";
  const bool has_new_settings = bake.inputs.settings_hash != scene.inputs.settings_hash;
  return fmt::format("{} {} out of date because {}{}.", counted(stale, "probe"), stale == 1 ? "is" : "are", reason,
                     has_new_settings ? "; bake settings also changed" : "");
}

BakeState state_of(const std::optional<Bake>& bake, const Scene& scene, std::span<const Vec3> layout) {
  if (!bake) return BakeState::none;
  if (!changes_since(*bake, scene).empty()) return BakeState::stale;
  const bool is_whole = std::ranges::all_of(layout, [&](Vec3 position) { return bake->probe_at(position) != nullptr; });
  return is_whole ? BakeState::current : BakeState::partial;
}

std::shared_ptr<const RoomMap> current_rooms(const Scene& scene, const std::optional<Bake>& bake) {
  return bake && bake->rooms && bake->inputs == scene.inputs ? bake->rooms : scene.rooms();
}

Bake empty_bake(const Scene& scene, std::vector<Vec3> layout) {
  std::vector<ProbePointer> probes(layout.size());
  return {.inputs = scene.inputs,
          .emitter_lattice = emitter_lattice,
          .geometry = scene.level->geometry,
          .air = air_graph_of(*scene.level),
          .layout = std::make_shared<ProbeLayout>(std::move(layout)),
          .probes = std::move(probes),
          .wall_losses = scene.wall_losses()};
}

}  // namespace earshot
