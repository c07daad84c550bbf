#pragma once

#include <optional>
#include <vector>

#include "core/audition/listening.h"
#include "core/maps/field.h"
#include "core/maps/slice.h"
#include "core/runtime/query/query.h"

namespace earshot {

/// The fixed end of a heatmap's source-listener pairs. Each cell of the slice is the other end of one pair.
struct Viewpoint {
  enum class Kind : uint8_t { listener, probe, source };

  Kind kind = Kind::listener;
  Vec3 position{0};
  uint32_t probe = 0;  ///< The probe's index in the layout, if `kind` is probe.

  /// Returns the stencil of a listener at this viewpoint.
  [[nodiscard]] ListenerStencil stencil_in(const Bake& bake) const {
    return kind == Kind::probe ? probe_stencil(bake, probe) : listener_stencil(bake, position);
  }
  /// Returns the equivalent viewpoint in another bake, whose probes may have other indices or positions. A probe that
  /// the other bake lacks becomes a listener at the same position.
  [[nodiscard]] Viewpoint in_other(const Bake& bake) const {
    if (kind != Kind::probe) return *this;
    const std::optional<uint32_t> same = bake.layout->find(position);
    return {same ? kind : Kind::listener, position, same.value_or(0)};
  }
  bool operator==(const Viewpoint&) const = default;
};

/// The design that a heatmap applies to the baked values. For the physical version, only the doors' positions are used.
struct MapDesign {
  MapVersion version = MapVersion::designed;
  Listening listening;
  size_t category = 0;
  double time_s = 0;  ///< The playback time, which sets the position of doors that open and shut in a cycle.

  /// Returns a caption such as "designed for speech".
  [[nodiscard]] std::string title() const;
  bool operator==(const MapDesign&) const = default;
};

enum class CellState : uint8_t {
  has_value,
  unreachable,  ///< No sound arrives, or it is too quiet to measure.
  not_baked,
  no_probe,
  no_floor,
};
inline constexpr Names<CellState, 5> cell_state_names{{"", "unreachable", "not baked", "no probe", "no floor"}};

struct HeatmapCell {
  CellState state = CellState::no_floor;
  float value = 0;
  Vec3 position{0};
  Vec3 direction{0};           ///< The direction that the sound arrives from.
  bool is_walled_off = false;  ///< Whatever sound arrives first comes mainly through walls.
};

struct Heatmap {
  Slice slice;
  Field field = Field::initial;
  Viewpoint viewpoint;
  std::vector<HeatmapCell> cells;  ///< Row by row.
  std::optional<MapDesign> design;
  std::string compared_with;  ///< The name of the other bake, if the values are differences between two bakes.
  std::optional<Band> band;   ///< The band that the values are for, if the field and the bake have bands.

  /// Returns a caption that names the band, the design and the compared bake, as far as the map has them.
  [[nodiscard]] std::string version_title() const;
};

/// Returns the distance to the nearest of the listener's probes, or infinity if the listener has none.
float nearest_probe_m(const Bake& bake, const ListenerStencil& listener);

/// Subtracts `before` from `map`. `before` must have the same slice, field and viewpoint in another bake, which the
/// caption calls `name`.
void subtract_map(const Heatmap& before, std::string name, Heatmap& map);

/// Returns `scale`, which must be centred on 0, widened to a round number that takes in 98% of the map's differences.
/// The differences to or from silence are not counted.
ColorScale widened_for(const Heatmap& map, ColorScale scale);

/// Queries every cell of a slice. Each cell's stencil is cached, so another map of the same slice casts almost no rays.
/// Not thread-safe.
class HeatmapMaker {
 public:
  Heatmap make(const Bake& bake, const Slice& slice, Field field, const Viewpoint& viewpoint,
               const std::optional<MapDesign>& design = {}, Band band = Band::mid);

 private:
  void prepare(const Bake& bake, const Slice& slice);
  /// Finds the cells' stencils as sources or as listeners, on every core, unless they are known.
  void find_stencils(bool of_sources);
  [[nodiscard]] HeatmapCell place_cell(Field field, const ListenerStencil& listener) const;

  Query query_{Bake()};
  Slice slice_;
  std::vector<std::optional<Vec3>> points_;
  std::vector<SourceStencil> sources_;
  std::vector<ListenerStencil> listeners_;
};

}  // namespace earshot
