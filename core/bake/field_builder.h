#pragma once

#include "core/bake/response_encoder.h"
#include "core/runtime/field_tile.h"

namespace earshot {

/// A point of the emitter lattice that air joins to the probe.
struct Emitter {
  Int3 point{0};
  bool in_sight = false;
  Vec3 direction{0};  ///< In which the shortest way to it leaves the probe.
  float straight_m = 0;
  float free_field_energy = 0;  ///< What its initial energy would be with no level at all.
};

/// Turns the encoder's responses, one for each of `emitters`, into a sample for each point of `region`. Reflected
/// energy and decay are pooled over neighbours with no wall between, since one point's are mottled by interference.
std::vector<FieldSample> build_fields(const IndexBox& region, std::span<const Emitter> emitters,
                                      const ResponseEncoder& encoder, const Grid& grid, const Preset& preset,
                                      float source_efficiency);

}  // namespace earshot
