#pragma once

#include <array>
#include <cstring>
#include <span>

#include "core/runtime/format/sample_layout.h"

namespace earshot {

/// A sample as the tile codec holds it, so that the compiler can work on all of its codes at once. Lane 0 is the reach.
using SampleLanes = std::array<uint8_t, 1 + SampleLayout::max_planes>;

/// Says which lane holds each plane of a layout. A known field has the place that it has in a FieldSample, and a plane
/// of an unknown field takes any lane that is free.
class LaneMap {
 public:
  explicit LaneMap(const SampleLayout& layout);

  /// Returns the lanes of the planes that a sample with this reach stores, in their stored order.
  [[nodiscard]] std::span<const uint8_t> stored_for(Reach reach) const {
    return std::span(by_reach(reach).stored).first(by_reach(reach).stored_count);
  }

  /// Returns what the codec predicts for a tile's first audible sample.
  [[nodiscard]] const SampleLanes& first_prediction() const { return first_prediction_; }

  /// Returns the lanes with the reach, and without the codes that count as 0 for that reach.
  [[nodiscard]] SampleLanes completed(Reach reach, SampleLanes lanes) const {
    const ForReach& masks = by_reach(reach);
    for (size_t lane = 0; lane < lanes.size(); ++lane)
      lanes[lane] = (lanes[lane] & masks.predicting[lane]) | masks.reach[lane];
    return lanes;
  }

  [[nodiscard]] FieldSample sample_of(Reach reach, SampleLanes lanes) const {
    const ForReach& masks = by_reach(reach);
    for (size_t lane = 0; lane < lanes.size(); ++lane)
      lanes[lane] = (lanes[lane] & masks.known[lane]) | masks.defaults[lane];
    FieldSample sample{reach};
    std::memcpy(sample.codes.data(), &lanes[1], sample.codes.size());
    return sample;
  }

 private:
  struct ForReach {
    SampleLanes stored{};
    size_t stored_count = 0;
    SampleLanes reach{};
    SampleLanes predicting{};  ///< A mask of the lanes that pass their code on to the neighbours.
    SampleLanes known{};       ///< A mask of the lanes that go into a FieldSample.
    SampleLanes defaults{};    ///< The codes of the fields that the layout lacks.
  };

  [[nodiscard]] const ForReach& by_reach(Reach reach) const { return by_reach_[reach == Reach::hidden ? 1 : 0]; }

  std::array<ForReach, 2> by_reach_;
  SampleLanes first_prediction_{};
};

}  // namespace earshot
