#include "core/workflow/bake_verdict.h"

#include "core/base/hash.h"
#include "core/base/os/files.h"
#include "core/level/cache.h"
#include "core/project/file/project_file.h"
#include "core/project/library.h"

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

BakeVerdict judge_bake(const Bake& bake, const Scene& scene, const Project& project) {
  BakeVerdict verdict{scene.level->warnings, describe_staleness(bake, scene)};
  if (scene.level->mesh.triangles.size() < fewest_cached_triangles || bake.file_hash == 0) return verdict;
  ByteWriter writer;
  scene.level->sources.write(writer);
  writer.put_list(verdict.staleness);
  for (const std::string& warning : verdict.level_warnings) writer.put_list(warning);
  verdict_entry_of(bake, project).keep(writer.bytes());
  return verdict;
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

}  // namespace earshot
