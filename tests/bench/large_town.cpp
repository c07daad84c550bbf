#include "tests/bench/large_town.h"

#include <fmt/format.h>

#include "core/bake/job/engines.h"
#include "core/bake/layout/probe_placement.h"
#include "core/bake/store/bake_file.h"
#include "core/base/os/files.h"
#include "core/project/file/project_file.h"
#include "core/runtime/format/bake_format.h"
#include "core/signal/noise.h"
#include "tests/support/scenes.h"
#include "tests/support/scratch.h"

namespace earshot {
namespace {

/// Subdivides the triangles into at least `count` triangles that cover the same surfaces.
std::vector<Triangle> divided(const std::vector<Triangle>& coarse, size_t count) {
  const auto steps =
      static_cast<int>(std::ceil(std::sqrt(static_cast<double>(count) / static_cast<double>(coarse.size()))));
  std::vector<Triangle> fine;
  for (const Triangle& whole : coarse) {
    const auto at = [&](int along, int across) {
      return whole[0] +
             ((whole[1] - whole[0]) * static_cast<float>(along) + (whole[2] - whole[0]) * static_cast<float>(across)) /
                 static_cast<float>(steps);
    };
    for (int along = 0; along < steps; ++along) {
      for (int across = 0; along + across < steps; ++across) {
        fine.push_back({at(along, across), at(along + 1, across), at(along, across + 1)});
        if (along + across + 1 < steps)
          fine.push_back({at(along + 1, across), at(along + 1, across + 1), at(along, across + 1)});
      }
    }
  }
  return fine;
}

void write_gltf(const std::vector<Triangle>& triangles, const std::filesystem::path& file) {
  write_file(file.parent_path() / "town.bin", bytes_of(triangles));
  write_file(file,
             fmt::format(R"({{"asset": {{"version": "2.0"}}, "scenes": [{{"nodes": [0]}}], "nodes": [{{"mesh": 0}}],
    "meshes": [{{"primitives": [{{"attributes": {{"POSITION": 0}}, "material": 0}}]}}], "materials": [{{"name": "Brick"}}],
    "buffers": [{{"uri": "town.bin", "byteLength": {0}}}], "bufferViews": [{{"buffer": 0, "byteLength": {0}}}],
    "accessors": [{{"bufferView": 0, "componentType": 5126, "count": {1}, "type": "VEC3"}}]}})",
                         bytes_of(triangles).size(), 3 * triangles.size()));
}

ProbePointer moved_copy(const BakedProbe& probe, Vec3 position, const Scene& scene) {
  ProbeSummary summary = probe.summary();
  const Int3 shift = emitter_lattice.point_below(position) - emitter_lattice.point_below(summary.position);
  summary.position = position;
  summary.inputs_hash = scene.around(position).hash;
  summary.emitters.origin += shift;
  summary.far_emitters.origin += shift / 4;
  if (summary.ray_reach) summary.ray_reach = scene.ray_reach_of(position, summary.ray_reach->columns);
  for (PlacedSample& exit : summary.exits) exit.point += 2 * shift;
  ByteWriter entry;
  summary.write(probe.layout(), entry);
  entry.put(static_cast<uint32_t>(probe.packed_size()));
  ByteReader reader(entry.bytes(), "a copy");
  return std::make_shared<BakedProbe>(reader, bake_format_version, std::make_shared<SampleLayout>(probe.layout()),
                                      ByteSource::hold(probe.packed_tiles(), "a copy"), 0);
}

}  // namespace

std::filesystem::path large_town(int times) {
  static const ScratchFolder towns("earshot-towns");
  const std::filesystem::path folder = towns / std::to_string(times);
  std::filesystem::path file = folder / "town.earshot";
  if (!std::filesystem::create_directories(folder)) return file;

  const auto plots_per_side = static_cast<int>(std::lround(std::sqrt(32.0 * times)));
  write_gltf(divided(town(plots_per_side, 12).mesh().triangles, size_t{500'000} * times), folder / "town.gltf");
  Project project{
      .meshes = {{folder / "town.gltf"}}, .bake = {.quality = Quality::draft}, .listeners = {{"player", {1, 1.6F, 1}}}};
  const float reach_m = 10 * static_cast<float>(plots_per_side);
  Noise noise(1);
  const auto anywhere = [&] { return Vec3(reach_m * noise.white(), 1.5F, reach_m * noise.white()); };
  for (int source = 0; source < 200 * times; ++source) {
    project.sources.push_back(
        {fmt::format("source {}", source), anywhere(), resource_file("projects/church/sounds/footsteps.ogg")});
  }
  for (int volume = 0; volume < 100 * times; ++volume) {
    project.volumes.push_back(
        {.name = fmt::format("volume {}", volume), .center = anywhere(), .size = {8, 4, 8}, .decay_scale = 1.5F});
  }
  give_missing_ids(project);
  save_project(project, file);

  const Scene scene = scene_of(import_level(project), project);
  Bake bake = empty_bake(scene, place_probes(*scene.level, project));
  const ProbePointer real = simulate_probe(scene, project.listeners[0].position, Quality::draft);
  std::ranges::transform(bake.layout->positions(), bake.probes.begin(),
                         [&](Vec3 position) { return moved_copy(*real, position, scene); });
  bake.rooms = scene.rooms();
  save_bake(bake, bake_file_of(file));
  return file;
}

}  // namespace earshot
