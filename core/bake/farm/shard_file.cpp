#include "core/bake/farm/shard_file.h"

#include <fmt/format.h>

#include <charconv>

#include "core/base/error.h"
#include "core/base/hash.h"
#include "core/base/os/files.h"
#include "core/runtime/format/bake_format.h"
#include "core/runtime/format/compression.h"

namespace earshot {
namespace {

constexpr std::string_view shard_magic = "EARSHARD";
constexpr size_t max_shard_header_size = 4096;

}  // namespace

ShardFile ShardFile::read(const std::filesystem::path& file) {
  const auto source = ByteSource::open(file);
  const std::string start = source->read(0, std::min<uint64_t>(source->size(), max_shard_header_size));
  if (!start.starts_with(shard_magic)) throw Error(file, "is not a shard of a bake");
  ByteReader reader(std::string_view(start).substr(shard_magic.size()), file);
  const std::string header_bytes = unpack_block(reader.get_text(), max_shard_header_size, file);
  ByteReader header(header_bytes, file);
  ShardFile read{header.get<Shard>(), header.get<uint64_t>(), read_bake(source, start.size() - reader.rest().size())};
  read.bake = verify_probes(read.bake);
  return read;
}

void ShardFile::save(const std::filesystem::path& file) const {
  ByteWriter header;
  header.put(shard);
  header.put(request_hash);
  ByteWriter start;
  start.put_bytes(shard_magic);
  start.put_list(pack_block(header.bytes()));
  AtomicFile output(file);
  output.write(start.bytes());
  serialize_bake(bake, [&](std::string_view bytes) { output.write(bytes); });
  output.commit();
}

ShardFile ShardFile::of(Bake whole, const BakeRequest& request, const EngineId& engine) {
  BakeRequest unshared = request;
  unshared.shard = {};
  ByteWriter wanted;
  engine.write(wanted);
  for (size_t number = 0; number < whole.probes.size(); ++number) {
    const Vec3 position = whole.layout->positions()[number];
    wanted.put(unshared.includes(number, position) ? quality_names.of(request.quality_at(position)).front() : '-');
    if (!request.includes(number, position)) whole.probes[number] = nullptr;
  }
  return {request.shard, hash_bytes(wanted.bytes()), std::move(whole)};
}

std::vector<std::string> ShardFile::differences_from(const ShardFile& other) const {
  std::vector<std::string> differences = bake.inputs.differences_from(other.bake.inputs);
  if (!differences.empty()) return differences;
  if (bake.layout->positions() != other.bake.layout->positions()) return {"probe layout"};
  if (request_hash != other.request_hash) return {"quality, area or engine"};
  return {};
}

std::filesystem::path shard_file_of(std::filesystem::path bake_file, Shard shard) {
  return bake_file += fmt::format(".shard-{}-of-{}", shard.index, shard.count);
}

std::vector<Shard> find_shards(const std::filesystem::path& bake_file) {
  const std::string prefix = path_to_utf8(bake_file.filename()) + ".shard-";
  std::vector<Shard> shards;
  for (const std::filesystem::path& entry : entries_of(absolute_file(bake_file).parent_path())) {
    const std::string name = path_to_utf8(entry.filename());
    if (!name.starts_with(prefix)) continue;
    Shard shard;
    std::from_chars(name.data() + prefix.size(), name.data() + name.size(), shard.index);
    std::from_chars(name.data() + name.rfind('-') + 1, name.data() + name.size(), shard.count);
    const bool is_sound = shard.index < shard.count && shard.count <= max_shards;
    if (is_sound && shard_file_of(bake_file.filename(), shard) == entry.filename()) shards.push_back(shard);
  }
  std::ranges::sort(shards, {}, [](Shard shard) { return std::pair(shard.count, shard.index); });
  return shards;
}

}  // namespace earshot
