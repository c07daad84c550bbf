#pragma once

#include "core/base/space.h"
#include "core/runtime/quality.h"

namespace earshot {

struct BakeRequest {
  Quality quality = Quality::standard;
  /// A preview does every probe at draft first, and keeps probes that are better than asked for.
  bool is_preview = false;
  Vec3 focus{0};              ///< The nearest probes go first.
  float radius_m = infinity;  ///< Probes further from the focus are left as they are.
  unsigned jobs = 0;          ///< Probes at once; 0 for one on each core.

  [[nodiscard]] bool includes(Vec3 probe) const { return glm::distance(probe, focus) <= radius_m; }
};

}  // namespace earshot
