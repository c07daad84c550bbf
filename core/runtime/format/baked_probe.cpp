#include "core/runtime/format/baked_probe.h"

#include "core/base/hash.h"
#include "core/runtime/format/format_1.h"
#include "core/runtime/format/tile_codec.h"

namespace earshot {
namespace {

constexpr int max_emitters_per_side = 4096;
constexpr int max_emitter_number = 10'000'000;

/// A probe's data starts with a directory of one entry for each tile. The directory is read on demand too, so none of
/// the data has to be in memory before it is used.
struct TileEntry {
  uint32_t end;  ///< The offset of the tile's end, counted from the end of the directory.
  uint32_t checksum;
};

uint32_t checksum_of(std::string_view bytes, uint64_t tile) {
  return static_cast<uint32_t>(hash_bytes(bytes, tile));
}

IndexBox tiles_covering(const IndexBox& emitters) {
  return {Int3(0), (emitters.size + tile_shape.size - 1) / tile_shape.size};
}

bool is_between(Int3 value, int low, int high) {
  return glm::clamp(value, low, high) == value;
}

bool is_in_range(const IndexBox& emitters) {
  return is_between(emitters.size, 0, max_emitters_per_side) &&
         is_between(emitters.origin, -max_emitter_number, max_emitter_number);
}

/// Copies the tile at `tile_point` out of `samples`, which has one sample for each of `emitters`.
FieldTile cut_tile(const IndexBox& emitters, std::span<const FieldSample> samples, Int3 tile_point) {
  FieldTile tile;
  tile_shape.for_each([&](Int3 local) {
    const Int3 point = emitters.origin + tile_point * tile_shape.size + local;
    if (emitters.contains(point)) tile.samples[tile_shape.offset_of(local)] = samples[emitters.offset_of(point)];
  });
  return tile;
}

SimulationInfo read_simulation_info(ByteReader& reader) {
  SimulationInfo info{
      {reader.get_text(), reader.get<uint32_t>()}, reader.get<float>(), reader.get<float>(), reader.get<float>()};
  reader.require(info.cell_m > 0 && info.cell_m <= 100 && info.low_band_hz >= 1 &&
                     info.high_band_hz >= 1.01F * info.low_band_hz && info.high_band_hz <= open_lowpass_hz,
                 "a probe's cell size or bands are out of range");
  return info;
}

}  // namespace

void ProbeSummary::write(const SampleLayout& layout, ByteWriter& writer) const {
  writer.put(position);
  writer.put(quality);
  writer.put(inputs_hash);
  writer.put(outdoorness);
  writer.put(static_cast<uint8_t>(enclosed));
  writer.put(emitters);
  writer.put(static_cast<uint8_t>(exits.size()));
  for (const auto& [point, sample] : exits) {
    writer.put(static_cast<uint32_t>(emitters.refined().offset_of(point)));
    layout.write_sample(sample, writer);
  }
  writer.put(static_cast<uint8_t>(sealed_gap.has_value()));
  if (sealed_gap) writer.put(*sealed_gap);
  simulation.engine.write(writer);
  writer.put(simulation.cell_m);
  writer.put(simulation.low_band_hz);
  writer.put(simulation.high_band_hz);
  writer.put(static_cast<uint8_t>(ray_reach.has_value()));
  if (!ray_reach) return;
  writer.put_list(ray_reach->columns);
  writer.put(ray_reach->hash);
  writer.put(far_emitters);
}

ProbeSummary ProbeSummary::read(ByteReader& reader, uint32_t format_version, const SampleLayout& layout) {
  ProbeSummary summary{reader.get<Vec3>(),  reader.get<Quality>(),      reader.get<uint64_t>(),
                       reader.get<float>(), reader.get<uint8_t>() != 0, reader.get<IndexBox>()};
  reader.require(is_in_world(summary.position) && summary.quality <= Quality::fine && summary.outdoorness >= 0 &&
                     summary.outdoorness <= 1 && is_in_range(summary.emitters),
                 "a probe is out of range");
  for (int count = reader.get<uint8_t>(); count > 0; --count) {
    const auto offset = reader.get<uint32_t>();
    reader.require(offset < summary.emitters.refined().count(), "an exit is outside its probe's region");
    summary.exits.push_back({summary.emitters.refined().point_at(offset), layout.read_sample(reader)});
    reader.require(summary.exits.back().sample.is_audible(), "an exit is silent");
  }
  if (reader.get<uint8_t>() != 0) {
    summary.sealed_gap = reader.get<Vec3>();
    reader.require(is_in_world(*summary.sealed_gap), "a gap is out of range");
  }
  summary.simulation = format_version == 1 ? format_1_simulation(summary.quality) : read_simulation_info(reader);
  if (format_version > 1 && reader.get<uint8_t>() != 0) {
    summary.ray_reach = RayReach{reader.get_list<RayReach::Column>(), reader.get<uint64_t>()};
    summary.far_emitters = reader.get<IndexBox>();
    reader.require(is_in_range(summary.far_emitters), "a probe's far samples are out of range");
  }
  return summary;
}

BakedProbe::BakedProbe(ProbeSummary summary, std::span<const FieldSample> samples,
                       std::span<const PlacedSample> half_steps, LayoutPointer layout,
                       std::span<const FieldSample> far_samples)
    : layout_(std::move(layout)),
      summary_(std::move(summary)),
      tiles_(tiles_covering(summary_.emitters)),
      far_tiles_(tiles_covering(summary_.far_emitters)) {
  std::vector<std::vector<FieldTile::HalfStepSample>> half_steps_by_tile(tiles_.count());
  for (const auto& [point, sample] : half_steps) {
    const Place place = place_of(point);
    half_steps_by_tile[place.tile].push_back(
        {static_cast<uint16_t>(FieldTile::half_step_shape.offset_of(place.point)), sample});
  }
  std::string packed;
  std::vector<TileEntry> entries;
  const auto add = [&](FieldTile tile) {
    const std::string bytes = encode_tile(std::move(tile), *layout_);
    packed += bytes;
    entries.push_back({static_cast<uint32_t>(packed.size()), checksum_of(bytes, entries.size())});
  };
  tiles_.for_each([&](Int3 tile_point) {
    FieldTile tile = cut_tile(summary_.emitters, samples, tile_point);
    tile.half_steps = half_steps_by_tile[tiles_.offset_of(tile_point)];
    add(std::move(tile));
  });
  far_tiles_.for_each([&](Int3 tile_point) { add(cut_tile(summary_.far_emitters, far_samples, tile_point)); });
  packed.insert(0, bytes_of(entries));
  packed_size_ = static_cast<uint32_t>(packed.size());
  source_ = ByteSource::hold(std::move(packed), "a probe in memory");
}

BakedProbe::BakedProbe(ByteReader& entry, uint32_t format_version, LayoutPointer layout,
                       std::shared_ptr<const ByteSource> source, uint64_t offset)
    : layout_(std::move(layout)),
      summary_(ProbeSummary::read(entry, format_version, *layout_)),
      tiles_(tiles_covering(summary_.emitters)),
      far_tiles_(tiles_covering(summary_.far_emitters)),
      packed_size_(entry.get<uint32_t>()),
      source_(std::move(source)),
      offset_(offset) {
  entry.require(packed_size_ >= tile_count() * sizeof(TileEntry), "a probe is too small for its tiles");
}

void BakedProbe::write_entry(ByteWriter& writer) const {
  summary_.write(*layout_, writer);
  writer.put(packed_size_);
}

/// Returns a tile's compressed bytes after checking their range and checksum. `read(offset, count)` must return that
/// part of the probe's data.
template <typename Read>
std::invoke_result_t<Read, uint64_t, uint64_t> BakedProbe::checked_tile(uint32_t tile, const Read& read) const {
  const size_t earlier = std::min(tile, 1U);
  const auto bytes = read((tile - earlier) * sizeof(TileEntry), (1 + earlier) * sizeof(TileEntry));
  std::array<TileEntry, 2> entries{};
  std::memcpy(&entries[1 - earlier], bytes.data(), bytes.size());
  const uint64_t first = tile_count() * sizeof(TileEntry);
  if (entries[0].end > entries[1].end || first + entries[1].end > packed_size_) {
    fail_damaged(source_->name(), "a tile is out of range");
  }
  auto packed = read(first + entries[0].end, entries[1].end - entries[0].end);
  if (checksum_of(packed, tile) != entries[1].checksum) fail_damaged(source_->name(), "a checksum does not match");
  return packed;
}

std::unique_ptr<TileDecoder> BakedProbe::start_tile(uint32_t tile) const {
  return make_tile_decoder(
      checked_tile(tile, [&](uint64_t at, uint64_t count) { return source_->read(offset_ + at, count); }), *layout_);
}

void BakedProbe::read_tile(uint32_t tile, FieldTile& samples) const {
  start_tile(tile)->decode_rest(samples);
}

ProbePointer BakedProbe::in_memory() const {
  auto copy = std::make_shared<BakedProbe>(*this);
  copy->source_ = ByteSource::hold(packed_tiles(), source_->name());
  copy->offset_ = 0;
  return copy;
}

std::string BakedProbe::packed_tiles() const {
  std::string bytes = source_->read(offset_, packed_size_);
  // The tiles' own checksums are not enough, because another bake may have valid tiles at the same place.
  if (verified_hash_ && hash_bytes(bytes) != verified_hash_)
    throw Error(source_->name(), "was overwritten while it was being read");
  return bytes;
}

ProbePointer BakedProbe::verified() const {
  const std::string whole = packed_tiles();
  for (uint32_t tile = 0; tile < tile_count(); ++tile) {
    checked_tile(tile, [&](uint64_t at, uint64_t count) { return std::string_view(whole).substr(at, count); });
  }
  auto copy = std::make_shared<BakedProbe>(*this);
  copy->verified_hash_ = hash_bytes(whole);
  return copy;
}

}  // namespace earshot
