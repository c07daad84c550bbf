#include "core/runtime/format/bake_format.h"

#include <fmt/format.h>
#include <numeric>

#include "core/base/error.h"
#include "core/base/hash.h"
#include "core/base/limits.h"
#include "core/runtime/format/compression.h"
#include "core/runtime/format/format_1.h"
#include "core/runtime/format/geometry_blocks.h"

namespace earshot {
namespace {

constexpr std::string_view bake_magic = "EARSHOT\x1A";
constexpr size_t version_end = bake_magic.size() + sizeof(uint32_t);
constexpr size_t header_size = version_end + sizeof(uint32_t);
constexpr size_t max_index_size = size_t{256} << 20;
constexpr size_t max_air_graph_size = size_t{512} << 20;
constexpr size_t max_wall_losses_size = size_t{256} << 20;
constexpr size_t max_room_map_size = size_t{512} << 20;
/// Marks a probe that is not baked. The index stores it in place of the probe's layout number, which counts from 1.
constexpr uint8_t not_baked_mark = 0;

/// Returns the format version, or nothing if the source is not a bake.
std::optional<uint32_t> format_version_of(const ByteSource& source, uint64_t start = 0) {
  if (source.size() < start + version_end || source.read(start, bake_magic.size()) != bake_magic) return std::nullopt;
  const std::string version = source.read(start + bake_magic.size(), sizeof(uint32_t));
  return ByteReader(version, source.name()).get<uint32_t>();
}

uint32_t readable_version_of(const ByteSource& source, uint64_t start) {
  const auto version = format_version_of(source, start);
  if (!version) throw Error(source.name(), "is not an Earshot bake");
  if (*version > bake_format_version) {
    throw Error(source.name(), fmt::format("has bake format {}, from a newer Earshot; this one reads format {}",
                                           *version, bake_format_version));
  }
  if (*version == 0) fail_damaged(source.name(), "it has no format version");
  return *version;
}

/// Reads the block at `offset` with `Part::read(reader, extras...)`.
template <typename Part, typename... Extras>
std::shared_ptr<const Part> read_part(uint32_t packed_size, size_t max_size, const ByteSource& source, uint64_t& offset,
                                      const Extras&... extras) {
  const std::string bytes = unpack_block(source.read(offset, packed_size), max_size, source.name());
  offset += packed_size;
  ByteReader reader(bytes, source.name());
  return std::make_shared<Part>(Part::read(reader, extras...));
}

/// Returns an empty block for a part that the bake does not have.
template <typename Part>
std::string packed_part(const std::shared_ptr<const Part>& part) {
  if (!part) return {};
  ByteWriter writer;
  part->write(writer);
  return pack_block(writer.bytes());
}

std::vector<LayoutPointer> read_sample_layouts(ByteReader& index) {
  std::vector<LayoutPointer> layouts(index.get<uint8_t>());
  for (LayoutPointer& layout : layouts) layout = std::make_shared<SampleLayout>(SampleLayout::read(index));
  return layouts;
}

/// Reads the bake's layout and probes from the index. The first probe's data lies at `offset`.
void read_probes(ByteReader& index, uint32_t version, const std::shared_ptr<const ByteSource>& source, uint64_t offset,
                 Bake& bake) {
  auto positions = index.get_list<Vec3>();
  index.require(std::ranges::all_of(positions, is_in_world), "a probe is out of range");
  // The limit is doubled because max_probes applies separately to pinned and automatic probes.
  index.require(positions.size() <= 2 * max_probes, "it has too many probes");
  bake.probes.resize(positions.size());
  bake.layout = std::make_shared<ProbeLayout>(std::move(positions));
  const std::vector<LayoutPointer> layouts = version == 1 ? std::vector{format_1_layout()} : read_sample_layouts(index);
  for (ProbePointer& probe : bake.probes) {
    const size_t layout_number = index.get<uint8_t>();
    if (layout_number == not_baked_mark) continue;
    index.require(layout_number <= layouts.size(), "a probe has no sample layout");
    probe = std::make_shared<BakedProbe>(index, version, layouts[layout_number - 1], source, offset);
    offset += probe->packed_size();
  }
  index.require(offset <= source->size(), "it is cut short");
  index.require(offset == source->size(), "it has bytes past its end");
}

/// Writes each distinct sample layout once, and then each probe's entry behind the number of its layout. Probes of one
/// bake differ in layout when some were kept from an older bake.
void write_probe_entries(std::span<const ProbePointer> probes, ByteWriter& index) {
  std::vector<SampleLayout> layouts;
  ByteWriter entries;
  for (const ProbePointer& probe : probes) {
    if (!probe) {
      entries.put(not_baked_mark);
      continue;
    }
    const auto number = static_cast<size_t>(std::ranges::find(layouts, probe->layout()) - layouts.begin()) + 1;
    if (number > UINT8_MAX) throw Error("the bake's probes have more than 255 different sets of fields");
    if (number > layouts.size()) layouts.push_back(probe->layout());
    entries.put(static_cast<uint8_t>(number));
    probe->write_entry(entries);
  }
  index.put(static_cast<uint8_t>(layouts.size()));
  for (const SampleLayout& layout : layouts) layout.write(index);
  index.put_bytes(entries.bytes());
}

}  // namespace

bool is_newer_bake(const ByteSource& source) {
  return format_version_of(source).value_or(0) > bake_format_version;
}

Bake read_bake(const std::shared_ptr<const ByteSource>& source, uint64_t start, GeometryReading reading) {
  const uint32_t version = readable_version_of(*source, start);
  const std::string header_end = source->read(start + version_end, header_size - version_end);
  const auto packed_index_size = ByteReader(header_end, source->name()).get<uint32_t>();
  const std::string index_bytes =
      unpack_block(source->read(start + header_size, packed_index_size), max_index_size, source->name());
  ByteReader index(index_bytes, source->name());

  Bake bake{.file_hash = hash_bytes(index_bytes)};
  bake.inputs = {index.get<uint64_t>(), index.get<uint64_t>(), index.get<uint64_t>()};
  if (version > 1) {
    bake.inputs.octaves_hash = index.get<uint64_t>();
    bake.inputs.room_edits_hash = index.get<uint64_t>();
  }
  bake.emitter_lattice = index.get<Lattice>();
  const float spacing_m = bake.emitter_lattice.spacing_m;
  index.require(is_in_world(bake.emitter_lattice.origin) && spacing_m >= 0.1F && spacing_m <= 100,
                "the emitter lattice is out of range");
  const auto geometry_sizes = index.get_list<uint32_t>();
  const auto air_size = index.get<uint32_t>();
  const uint32_t wall_losses_size = version > 1 ? index.get<uint32_t>() : 0;
  const uint32_t rooms_size = version > 1 ? index.get<uint32_t>() : 0;
  const uint64_t geometry_start = start + header_size + packed_index_size;
  uint64_t offset = std::accumulate(geometry_sizes.begin(), geometry_sizes.end(), geometry_start);
  read_probes(index, version, source, offset + air_size + wall_losses_size + rooms_size, bake);

  const GeometryBlocks blocks{*source, geometry_start, geometry_sizes};
  const bool has_outlines = version > 1 && !index.rest().empty();
  bake.geometry = has_outlines && reading == GeometryReading::as_needed
                      ? blocks.read_as_needed(index.get_list<GeometryTile::Outline>())
                      : blocks.read_whole();
  bake.air = read_part<AirGraph>(air_size, max_air_graph_size, *source, offset);
  if (wall_losses_size > 0)
    bake.wall_losses = read_part<WallLosses>(wall_losses_size, max_wall_losses_size, *source, offset, *bake.geometry);
  if (rooms_size > 0) bake.rooms = read_part<RoomMap>(rooms_size, max_room_map_size, *source, offset, bake.geometry);
  return bake;
}

Bake verify_probes(Bake bake) {
  for (ProbePointer& probe : bake.probes) {
    if (probe) probe = probe->verified();
  }
  return bake;
}

Bake read_verified_bake(const std::filesystem::path& file) {
  return verify_probes(read_bake(ByteSource::open(file), 0, GeometryReading::as_needed));
}

uint64_t serialize_bake(const Bake& bake, const std::function<void(std::string_view)>& write) {
  std::string geometry_blocks;
  std::vector<uint32_t> geometry_sizes;
  std::vector<GeometryTile::Outline> outlines;
  for (size_t number = 0; number < bake.geometry->tile_count(); ++number) {
    const GeometryTile& tile = bake.geometry->tile(number);
    outlines.push_back(tile.outline());
    ByteWriter writer;
    tile.write(writer);
    const std::string block = pack_block(writer.bytes());
    geometry_blocks += block;
    geometry_sizes.push_back(static_cast<uint32_t>(block.size()));
  }

  const std::array blocks{packed_part(bake.air), packed_part(bake.wall_losses), packed_part(bake.rooms)};

  ByteWriter index;
  index.put(bake.inputs);
  index.put(bake.emitter_lattice);
  index.put_list(geometry_sizes);
  for (const std::string& block : blocks) index.put(static_cast<uint32_t>(block.size()));
  index.put_list(bake.layout->positions());
  write_probe_entries(bake.probes, index);
  index.put_list(outlines);

  ByteWriter head;
  head.put_bytes(bake_magic);
  head.put(bake_format_version);
  head.put_list(pack_block(index.bytes()));
  write(head.bytes());
  write(geometry_blocks);
  for (const std::string& block : blocks) write(block);
  for (const ProbePointer& probe : bake.probes) {
    if (probe) write(probe->packed_tiles());
  }
  return hash_bytes(index.bytes());
}

}  // namespace earshot
