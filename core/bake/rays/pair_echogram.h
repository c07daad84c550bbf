#pragma once

#include "core/bake/scene.h"

namespace earshot {

/// The reflected energy between one source and one listener, in bins that are short enough to show single reflections.
struct PairEchogram {
  static constexpr float bin_s = 0.002F;
  /// Each band's energy, relative to free field at 1 m. Time starts when the sound leaves the source.
  std::vector<BandValues> bins;
};

/// Traces rays from the listener for `duration_s`, and gathers those that pass a small sphere around the source. The
/// rays neither bend around edges nor pass through walls.
PairEchogram trace_echogram(const Scene& scene, Vec3 source, Vec3 listener, float duration_s,
                            const std::stop_token& stop = {});

}  // namespace earshot
