#pragma once

#include "core/bake/preset.h"
#include "core/runtime/geometry.h"

namespace earshot {

/// The emitter lattice points that a probe is simulated for: the level and some air around it, but no more than
/// a fixed distance from the probe, so that a probe's cost does not grow with the level.
IndexBox emitter_region(const Geometry& geometry, Vec3 probe);

/// The cells that are simulated for those emitters, without the absorbing layer.
IndexBox cells_around(const IndexBox& emitters, const Preset& preset);

}  // namespace earshot
