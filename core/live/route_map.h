#pragma once

#include "core/live/capture_replay.h"

namespace earshot {

using CaptureReplays = std::vector<std::shared_ptr<const CaptureReplay>>;

/// Where listeners spent their time.
struct RouteMap {
  static constexpr float cell_m = 0.5F;

  struct Cell {
    Vec3 center{0};  ///< The middle of the cell in plan, at the height of `ear`.
    Vec3 ear{0};     ///< A position in the cell at which a listener really was.
    double seconds = 0;
  };
  std::vector<Cell> cells;

  static RouteMap of(const CaptureReplays& replays);
};

}  // namespace earshot
