#include "core/runtime/baked_probe.h"

#include "core/runtime/compression.h"

namespace earshot {
namespace {

constexpr int max_emitters_per_side = 4096;
constexpr int max_emitter_number = 10'000'000;

IndexBox tiles_covering(const IndexBox& emitters) {
  return {Int3(0), (emitters.size + tile_shape.size - 1) / tile_shape.size};
}

bool is_between(Int3 value, int low, int high) {
  return glm::clamp(value, low, high) == value;
}

}  // namespace

void ProbeSummary::write(ByteWriter& writer) const {
  writer.put(position);
  writer.put(quality);
  writer.put(inputs_hash);
  writer.put(outdoorness);
  writer.put(static_cast<uint8_t>(enclosed));
  writer.put(emitters);
  writer.put(static_cast<uint8_t>(exits.size()));
  for (const auto& [point, sample] : exits) {
    writer.put(static_cast<uint32_t>(emitters.refined().offset_of(point)));
    writer.put(sample);
  }
  writer.put(static_cast<uint8_t>(sealed_gap.has_value()));
  if (sealed_gap) writer.put(*sealed_gap);
}

ProbeSummary ProbeSummary::read(ByteReader& reader) {
  ProbeSummary summary{reader.get<Vec3>(),  reader.get<Quality>(),      reader.get<uint64_t>(),
                       reader.get<float>(), reader.get<uint8_t>() != 0, reader.get<IndexBox>()};
  reader.require(is_in_world(summary.position) && summary.quality <= Quality::fine && summary.outdoorness >= 0 &&
                     summary.outdoorness <= 1 && is_between(summary.emitters.size, 0, max_emitters_per_side) &&
                     is_between(summary.emitters.origin, -max_emitter_number, max_emitter_number),
                 "a probe is out of range");
  for (int count = reader.get<uint8_t>(); count > 0; --count) {
    const auto offset = reader.get<uint32_t>();
    reader.require(offset < summary.emitters.refined().count(), "an exit is outside its probe's region");
    summary.exits.push_back({summary.emitters.refined().point_at(offset), reader.get<FieldSample>()});
  }
  if (reader.get<uint8_t>() != 0) {
    summary.sealed_gap = reader.get<Vec3>();
    reader.require(is_in_world(*summary.sealed_gap), "a gap is out of range");
  }
  return summary;
}

BakedProbe::BakedProbe(ProbeSummary summary, std::span<const FieldSample> samples, std::span<const PlacedSample> nooks)
    : summary_(std::move(summary)), tiles_(tiles_covering(summary_.emitters)) {
  std::vector<std::vector<FieldTile::Nook>> nooks_by_tile(tiles_.count());
  for (const auto& [point, sample] : nooks) {
    const Place place = place_of(point);
    nooks_by_tile[place.tile].push_back({static_cast<uint16_t>(FieldTile::nook_shape.offset_of(place.point)), sample});
  }
  const IndexBox& emitters = summary_.emitters;
  std::string packed;
  tiles_.for_each([&](Int3 tile_point) {
    FieldTile tile{.nooks = nooks_by_tile[tiles_.offset_of(tile_point)]};
    tile_shape.for_each([&](Int3 local) {
      const Int3 point = emitters.origin + tile_point * tile_shape.size + local;
      if (emitters.contains(point)) tile.samples[tile_shape.offset_of(local)] = samples[emitters.offset_of(point)];
    });
    packed += pack_block(encode_tile(tile));
    tile_starts_.push_back(packed.size());
  });
  source_ = ByteSource::hold(std::move(packed), "a probe in memory");
}

BakedProbe::BakedProbe(ByteReader& entry, std::shared_ptr<const ByteSource> source, uint64_t offset)
    : summary_(ProbeSummary::read(entry)),
      tiles_(tiles_covering(summary_.emitters)),
      source_(std::move(source)),
      offset_(offset) {
  const auto sizes = entry.get_list<uint32_t>();
  entry.require(sizes.size() == tiles_.count(), "a probe has the wrong number of tiles");
  for (const uint32_t size : sizes) tile_starts_.push_back(tile_starts_.back() + size);
}

void BakedProbe::write_entry(ByteWriter& writer) const {
  summary_.write(writer);
  std::vector<uint32_t> sizes(tiles_.count());
  for (size_t tile = 0; tile < sizes.size(); ++tile) {
    sizes[tile] = static_cast<uint32_t>(tile_starts_[tile + 1] - tile_starts_[tile]);
  }
  writer.put_list(sizes);
}

std::string BakedProbe::packed_tile(size_t tile) const {
  return source_->read(offset_ + tile_starts_[tile], tile_starts_[tile + 1] - tile_starts_[tile]);
}

void BakedProbe::read_tile(uint32_t tile, FieldTile& samples) const {
  if (!decode_tile(unpack_block(packed_tile(tile), max_encoded_tile_size, source_->name()), samples)) {
    fail_damaged(source_->name(), "a tile cannot be decoded");
  }
}

void BakedProbe::verify() const {
  for (size_t tile = 0; tile < tiles_.count(); ++tile) verify_block(packed_tile(tile), source_->name());
}

}  // namespace earshot
