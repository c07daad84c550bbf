#pragma once

#include <memory>
#include <optional>
#include <span>

#include "core/base/bytes.h"
#include "core/runtime/format/byte_source.h"
#include "core/runtime/format/field_tile.h"
#include "core/runtime/format/quality.h"
#include "core/runtime/format/sample_layout.h"
#include "core/runtime/format/tile_codec.h"

namespace earshot {

struct PlacedSample {
  Int3 point{0};  ///< Coordinates on the refined (half-spacing) emitter lattice.
  FieldSample sample;
};

/// Identifies the engine that simulated a probe.
struct EngineId {
  std::string name;
  uint32_t version = 0;  ///< Rises whenever a change to the engine changes its results.

  void write(ByteWriter& writer) const {
    writer.put_list(name);
    writer.put(version);
  }
  bool operator==(const EngineId&) const = default;
};

/// How a probe was simulated. Only the engine knows what a quality means, so each probe records these facts.
struct SimulationInfo {
  EngineId engine;
  float cell_m = 0;       ///< The size of the simulation's cells. Narrower openings may be sealed.
  float low_band_hz = 0;  ///< The centre frequencies of the two bands in which the first arrival was measured.
  float high_band_hz = 0;

  /// Returns whether the probe holds the low, mid and high band, instead of one band of low frequencies.
  [[nodiscard]] bool has_three_bands() const { return high_band_hz >= band_centres_hz[Band::high]; }
  bool operator==(const SimulationInfo&) const = default;
};

/// The space outside a probe's region that its rays passed through. An edit elsewhere cannot change the probe.
struct RayReach {
  /// A vertical column of that space. Its four numbers count columns and layers from those that hold the probe.
  struct Column {
    static constexpr Vec3 unit_m{32, 4, 32};

    int8_t x = 0;
    int8_t z = 0;
    int8_t lowest = 0;
    int8_t highest = 0;

    [[nodiscard]] Box bounds(Vec3 probe) const {
      const Vec3 own = glm::floor(probe / unit_m);
      return {(own + Vec3(x, lowest, z)) * unit_m, (own + Vec3(x, highest, z) + 1.0F) * unit_m};
    }
  };
  std::vector<Column> columns;
  uint64_t hash = 0;  ///< The hash of the columns, and of the triangles, materials and clutter in them.
};

/// The facts about a baked probe that are available without reading its fields.
struct ProbeSummary {
  Vec3 position{0};
  Quality quality = Quality::draft;
  uint64_t inputs_hash = 0;  ///< The hash of the region, geometry, absorption and clutter that were simulated.
  float outdoorness = 0;
  bool enclosed = false;  ///< Whether all the air that the probe can reach was simulated.
  /// The probe's region: the lattice points that it has samples for. The region is empty if the simulation grid had no
  /// air at the probe.
  IndexBox emitters;
  /// The points at which the most sound leaves the region, one for each of a few directions.
  std::vector<PlacedSample> exits;
  /// The nearest opening that the probe can see through, but that is too narrow for the grid.
  std::optional<Vec3> sealed_gap;
  SimulationInfo simulation;
  std::optional<RayReach> ray_reach;  ///< Only a probe that was simulated with rays has one.
  /// The points of the far lattice that the probe has samples for. Only rays reach beyond the region.
  IndexBox far_emitters;

  [[nodiscard]] bool is_buried() const { return emitters.count() == 0; }

  void write(const SampleLayout& layout, ByteWriter& writer) const;
  static ProbeSummary read(ByteReader& reader, uint32_t format_version, const SampleLayout& layout);
};

/// One probe's fields. They stay compressed, in their file or in memory, until a tile is read. Immutable.
class BakedProbe {
 public:
  /// Compresses `samples`, which has one sample for each of the summary's emitters, and the half-step samples between
  /// the emitters. `far_samples` has one sample for each of the far emitters. All must be in array order. Only the
  /// fields of `layout` are stored.
  BakedProbe(ProbeSummary summary, std::span<const FieldSample> samples, std::span<const PlacedSample> half_steps = {},
             LayoutPointer layout = SampleLayout::current(), std::span<const FieldSample> far_samples = {});

  /// Reads an index entry of the given bake format. The probe's tiles lie in `source`, starting at `offset`.
  BakedProbe(ByteReader& entry, uint32_t format_version, LayoutPointer layout, std::shared_ptr<const ByteSource> source,
             uint64_t offset);

  /// Writes the probe's index entry in the current bake format. The caller must store layout() too.
  void write_entry(ByteWriter& writer) const;
  [[nodiscard]] const SampleLayout& layout() const { return *layout_; }
  /// Throws if the probe was verified, and its file has been overwritten since.
  [[nodiscard]] std::string packed_tiles() const;
  [[nodiscard]] uint64_t packed_size() const { return packed_size_; }

  [[nodiscard]] const ProbeSummary& summary() const { return summary_; }

  struct Place {
    uint32_t tile;
    Int3 point;  ///< The offset from the tile's corner, in half steps.
  };
  /// Locates a point of the refined lattice in its tile. The point must be within the probe's region.
  [[nodiscard]] Place place_of(Int3 point) const {
    constexpr glm::uvec3 size(FieldTile::half_step_shape.size);
    const glm::uvec3 local(point - 2 * summary_.emitters.origin);
    return {static_cast<uint32_t>(tiles_.offset_of(local / size)), local % size};
  }

  /// Locates one of the probe's far emitters. The far tiles follow the region's.
  [[nodiscard]] Place far_place_of(Int3 point) const {
    const Int3 local = point - summary_.far_emitters.origin;
    return {static_cast<uint32_t>(tiles_.count() + far_tiles_.offset_of(local / tile_shape.size)),
            2 * (local % tile_shape.size)};
  }

  /// Calls `visit(tile, emitters)` for each tile of the region, with the tile's index and the lattice points that it
  /// covers.
  template <typename Visit>
  void for_each_tile(const Visit& visit) const {
    constexpr Int3 size = FieldTile::half_step_shape.size / 2;
    tiles_.for_each([&](Int3 place) {
      visit(static_cast<uint32_t>(tiles_.offset_of(place)), IndexBox{summary_.emitters.origin + place * size, size});
    });
  }

  void read_tile(uint32_t tile, FieldTile& samples) const;
  /// Like read_tile(), but leaves the decoding to the caller. The probe must outlive the decoder.
  [[nodiscard]] std::unique_ptr<TileDecoder> start_tile(uint32_t tile) const;

  /// Returns a copy that holds its compressed tiles in memory, and so does not need the file.
  [[nodiscard]] std::shared_ptr<const BakedProbe> in_memory() const;

  /// Checks every tile's checksum, and throws on a mismatch. Returns a copy that remembers a hash of the checked bytes.
  std::shared_ptr<const BakedProbe> verified() const;  // NOLINT(modernize-use-nodiscard): checking alone is useful.

 private:
  [[nodiscard]] size_t tile_count() const { return tiles_.count() + far_tiles_.count(); }
  template <typename Read>
  std::invoke_result_t<Read, uint64_t, uint64_t> checked_tile(uint32_t tile, const Read& read) const;

  LayoutPointer layout_;
  ProbeSummary summary_;
  IndexBox tiles_;
  IndexBox far_tiles_;
  uint32_t packed_size_ = 0;
  std::shared_ptr<const ByteSource> source_;
  uint64_t offset_ = 0;
  std::optional<uint64_t> verified_hash_;
};

using ProbePointer = std::shared_ptr<const BakedProbe>;

}  // namespace earshot
