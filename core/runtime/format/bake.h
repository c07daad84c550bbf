#pragma once

#include <algorithm>
#include <memory>
#include <optional>
#include <vector>

#include "core/runtime/format/air_graph.h"
#include "core/runtime/format/baked_probe.h"
#include "core/runtime/geometry/geometry.h"
#include "core/runtime/geometry/wall_losses.h"
#include "core/runtime/rooms/room_map.h"

namespace earshot {

/// Hashes of a bake's inputs, which show when the bake is out of date.
struct BakeInputs {
  uint64_t geometry_hash = 0;
  uint64_t materials_hash = 0;
  uint64_t settings_hash = 0;
  /// The hash of the materials in all octaves. It is 0 for an engine that uses only one octave, and then matches any
  /// other value, so that choosing another engine does not make a bake stale.
  uint64_t octaves_hash = 0;
  uint64_t room_edits_hash = 0;  ///< It is 0 if the designer has not named, merged or split any room.

  /// Returns the user-facing names of the inputs that differ, such as "geometry".
  [[nodiscard]] std::vector<std::string> differences_from(const BakeInputs& other) const;
  bool operator==(const BakeInputs& other) const { return differences_from(other).empty(); }
};

/// Returns the coarser lattice on which a probe stores samples beyond its region.
constexpr Lattice far_lattice_of(const Lattice& emitters) {
  return {emitters.origin, 4 * emitters.spacing_m};
}

/// The positions of the probes.
using ProbeLayout = PointIndex;

/// A level's baked acoustics, which may be incomplete. Copies share all large data, so a copy is a cheap snapshot.
struct Bake {
  BakeInputs inputs;
  Lattice emitter_lattice;
  std::shared_ptr<const Geometry> geometry;
  std::shared_ptr<const AirGraph> air;
  std::shared_ptr<const ProbeLayout> layout;
  std::vector<ProbePointer> probes;  ///< One for each position in `layout`. A probe that is not baked is null.
  /// The hash of the bake file's index, which describes the level and each probe. It is 0 if the bake was not read from
  /// a file.
  uint64_t file_hash = 0;
  std::shared_ptr<const WallLosses> wall_losses;  ///< Null unless sound passes through walls.
  /// The rooms are added when a bake is saved. They are null before that, and in a bake of format 1.
  std::shared_ptr<const RoomMap> rooms;

  [[nodiscard]] size_t probes_done() const { return probes.size() - std::ranges::count(probes, nullptr); }
  [[nodiscard]] size_t probes_done_at(Quality quality) const;
  /// Returns whether any probe holds the low, mid and high band.
  [[nodiscard]] bool has_three_bands() const {
    return std::ranges::any_of(
        probes, [](const ProbePointer& probe) { return probe && probe->summary().simulation.has_three_bands(); });
  }

  /// Returns the baked probe at exactly this position, or null.
  [[nodiscard]] ProbePointer probe_at(Vec3 position) const;
};

}  // namespace earshot
