#include "core/workflow/waiting_probes.h"

#include "core/bake/farm/farm.h"
#include "core/project/file/project_file.h"

namespace earshot {

WaitingProbes::WaitingProbes(const std::filesystem::path& bake_file, Scene scene) : scene_(std::move(scene)) {
  const std::filesystem::path on_farm = farm_bake_of(bake_file);
  add_stores_beside(bake_file);
  add_stores_beside(on_farm);
  for (const Shard shard : find_shards(on_farm)) add_shard(shard_file_of(on_farm, shard));
}

WaitingProbes::WaitingProbes(const ProbeStore& store, Scene scene) : scene_(std::move(scene)) {
  add_store(store);
}

void WaitingProbes::add_store(const ProbeStore& store) {
  for (const std::filesystem::path& name : store.file_names()) stores_.try_emplace(name, store);
}

void WaitingProbes::add_stores_beside(const std::filesystem::path& bake_file) {
  add_store(ProbeStore::parts_of(bake_file));
  const std::string shard_prefix = path_to_utf8(bake_file.filename()) + ".shard-";
  for (const std::filesystem::path& entry : entries_of(absolute_file(bake_file).parent_path())) {
    const std::string name = path_to_utf8(entry.filename());
    if (name.starts_with(shard_prefix) && name.ends_with(".parts")) add_store(ProbeStore(entry));
  }
}

void WaitingProbes::add_shard(const std::filesystem::path& file) {
  try {
    const ShardFile shard = ShardFile::read(file);
    for (const ProbePointer& probe : shard.bake.probes) {
      if (!scene_.can_reuse(probe)) continue;
      // The probes are copied into memory, so that thousands of shard files need not stay open.
      in_shards_[ProbeStore::file_name_for(scene_, probe->summary().position, probe->summary().quality)] =
          probe->in_memory();
    }
  } catch (const Error&) {  // NOLINT(bugprone-empty-catch): the probes of a damaged shard are simply baked again.
  }
}

ProbePointer WaitingProbes::find(Vec3 position, Quality quality) const {
  if (stores_.empty() && in_shards_.empty()) return nullptr;
  const std::filesystem::path name = ProbeStore::file_name_for(scene_, position, quality);
  if (const auto found = in_shards_.find(name); found != in_shards_.end()) return found->second;
  const auto store = stores_.find(name);
  return store != stores_.end() ? store->second.find(scene_, position, quality) : nullptr;
}

size_t WaitingProbes::count(std::span<const Vec3> layout, const std::optional<Bake>& saved) const {
  return std::ranges::count_if(layout, [&](Vec3 position) {
    const ProbePointer in_file = saved ? saved->probe_at(position) : nullptr;
    return std::ranges::any_of(quality_names.all(), [&](Quality quality) {
      return find(position, quality) && (!scene_.can_reuse(in_file) || in_file->summary().quality != quality);
    });
  });
}

}  // namespace earshot
