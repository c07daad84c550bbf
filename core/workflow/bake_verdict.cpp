#include "core/workflow/bake_verdict.h"

#include "core/base/hash.h"
#include "core/base/os/files.h"
#include "core/level/cache.h"
#include "core/project/file/project_file.h"
#include "core/project/library.h"
#include "core/runtime/format/bake_format.h"

namespace earshot {
namespace {

CachedResult verdict_entry_of(const Bake& bake, const Project& project) {
  ByteWriter writer;
  writer.put(bake.file_hash);
  writer.put(hash_of_scene_settings(project));
  writer.put_list(read_file(resource_file("materials.json")));
  return {"verdict", hash_bytes(writer.bytes())};
}

}  // namespace

uint64_t hash_of_scene_settings(const Project& project) {
  const Project settings{
      .meshes = project.meshes,
      .part_rules = project.part_rules,
      .tuning = {all_entries(project, &Tuning::materials), all_entries(project, &Tuning::custom_materials)},
      .bake = project.bake,
      .room_edits = project.room_edits};
  return hash_bytes(format_loose_project(settings), hash_bytes(bytes_of(door_leaves(project))));
}

BakeVerdict judge_bake(const Bake& bake, const Scene& scene) {
  scene.survey(bake.layout->positions());
  return {scene.level->warnings, describe_staleness(bake, scene)};
}

void remember_verdict(const BakeVerdict& verdict, const Bake& bake, const Level& level, const Project& project) {
  if (level.mesh.triangles.size() < fewest_cached_triangles || bake.file_hash == 0) return;
  ByteWriter writer;
  level.sources.write(writer);
  writer.put_list(verdict.staleness);
  for (const std::string& warning : verdict.level_warnings) writer.put_list(warning);
  verdict_entry_of(bake, project).keep(writer.bytes());
}

std::optional<BakeVerdict> remembered_verdict(const Bake& bake, const Project& project) {
  if (bake.geometry->triangle_count() < fewest_cached_triangles) return std::nullopt;
  CachedResult entry = verdict_entry_of(bake, project);
  std::optional<ByteReader> reader = entry.find();
  if (!reader || !SourceFiles::read_from(*reader).are_unchanged()) return std::nullopt;
  BakeVerdict verdict{.staleness = reader->get_text()};
  while (!reader->rest().empty()) verdict.level_warnings.push_back(reader->get_text());
  return verdict;
}

Bake read_bake_to_query(const std::filesystem::path& file) {
  constexpr uint64_t fewest_remembered_bytes = 100'000'000;
  const WriteTime written = write_time_of(file);
  const auto source = ByteSource::open(file);
  Bake bake = read_bake(source, 0, GeometryReading::as_needed);
  if (source->size() < fewest_remembered_bytes && bake.geometry->triangle_count() < fewest_cached_triangles)
    return verify_probes(bake);
  const std::array<uint64_t, 3> identity{bake.file_hash, source->size(), static_cast<uint64_t>(written.count())};
  CachedResult entry("verified", hash_bytes(path_to_utf8(real_path(file)), hash_bytes(bytes_of(identity))));
  if (entry.find()) return bake;
  bake = verify_probes(bake);
  entry.keep({});
  return bake;
}

}  // namespace earshot
