#include "core/bake/store/probe_store.h"

#include <fmt/format.h>

#include "core/base/error.h"
#include "core/base/hash.h"
#include "core/base/os/files.h"
#include "core/base/os/system.h"
#include "core/base/os/trim_folder.h"
#include "core/runtime/format/bake_format.h"
#include "core/runtime/format/compression.h"

namespace earshot {
namespace fs = std::filesystem;
namespace {

constexpr std::string_view probe_extension = ".probe";
constexpr size_t max_entry_size = size_t{1} << 20;

fs::path file_name_of(const ProbeSummary& probe) {
  ByteWriter key;
  key.put(bake_format_version);
  probe.simulation.engine.write(key);
  key.put(probe.inputs_hash);
  key.put(probe.position);
  return fmt::format("{:016x}-{}{}", hash_bytes(key.bytes()), quality_names.of(probe.quality), probe_extension);
}

}  // namespace

ProbeStore ProbeStore::user_cache() {
  return ProbeStore(user_cache_folder() / "probes");
}

fs::path ProbeStore::file_name_for(const Scene& scene, Vec3 position, Quality quality) {
  return file_name_of({.position = position,
                       .quality = quality,
                       .inputs_hash = scene.around(position).hash,
                       .simulation = {scene.engine->id()}});
}

ProbePointer ProbeStore::find(const Scene& scene, Vec3 position, Quality quality) const {
  const fs::path file = folder_ / file_name_for(scene, position, quality);
  std::error_code ignored;
  if (!fs::exists(file, ignored)) return nullptr;
  try {
    const std::string bytes = read_file(file);
    ByteReader reader(bytes, file);
    const std::string entry_bytes = unpack_block(reader.get_text(), max_entry_size, file);
    ByteReader entry(entry_bytes, file);
    const auto layout = std::make_shared<SampleLayout>(SampleLayout::read(entry));
    auto probe = std::make_shared<BakedProbe>(entry, bake_format_version, layout,
                                              ByteSource::hold(std::string(reader.rest()), file), 0);
    probe->verified();
    // The file's name covers the probe's region, but not what its rays met outside that region.
    if (!scene.fits(probe)) return nullptr;
    fs::last_write_time(file, fs::file_time_type::clock::now(), ignored);
    return probe;
  } catch (const Error&) {
    return nullptr;
  }
}

void ProbeStore::save(const BakedProbe& probe) const {
  ByteWriter entry;
  probe.layout().write(entry);
  probe.write_entry(entry);
  ByteWriter writer;
  writer.put_list(pack_block(entry.bytes()));
  writer.put_bytes(probe.packed_tiles());
  constexpr int most_saving_attempts = 5;
  for (int attempt = 1;; ++attempt) {
    try {
      std::error_code problem;
      fs::create_directories(folder_, problem);
      if (problem) throw Error(folder_, "cannot be created: " + problem.message());
      write_file(folder_ / file_name_of(probe.summary()), writer.bytes());
      return;
    } catch (const Error&) {
      // Another bake that has just finished deletes the folder if it is empty, which may happen between the two steps.
      if (attempt == most_saving_attempts) throw;
    }
  }
}

void ProbeStore::trim(uintmax_t budget_bytes) const {
  trim_folder(folder_, probe_extension, budget_bytes);
}

std::vector<fs::path> ProbeStore::file_names() const {
  std::vector<fs::path> names;
  for (const fs::path& entry : entries_of(folder_)) {
    if (entry.extension() == probe_extension) names.push_back(entry.filename());
  }
  return names;
}

void ProbeStore::remove(std::span<const ProbePointer> probes) const {
  std::error_code ignored;
  for (const ProbePointer& probe : probes) {
    if (probe) fs::remove(folder_ / file_name_of(probe->summary()), ignored);
  }
  remove_abandoned_writes(folder_);
  fs::remove(folder_, ignored);
}

}  // namespace earshot
