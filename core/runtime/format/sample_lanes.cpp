#include "core/runtime/format/sample_lanes.h"

#include <algorithm>

namespace earshot {
namespace {

/// Returns the lane of each plane.
SampleLanes lanes_of_planes(const SampleLayout& layout) {
  SampleLanes lanes{};
  for (size_t code = 0; code < code_places.count; ++code) {
    if (const std::optional<size_t> plane = layout.plane_of(code)) lanes.at(*plane) = static_cast<uint8_t>(1 + code);
  }
  uint8_t next = 1;
  for (uint8_t& lane : std::span(lanes).first(layout.planes().size())) {
    if (lane != 0) continue;
    while (next <= code_places.count && layout.plane_of(next - 1)) ++next;
    lane = next++;
  }
  return lanes;
}

}  // namespace

LaneMap::LaneMap(const SampleLayout& layout) {
  constexpr uint8_t all_bits = 0xFF;
  const SampleLanes lanes = lanes_of_planes(layout);
  const SampleLanes zeros{};
  for (const Reach reach : {Reach::in_sight, Reach::hidden}) {
    const bool is_hidden = reach == Reach::hidden;
    ForReach& masks = by_reach_[is_hidden ? 1 : 0];
    masks.reach[0] = static_cast<uint8_t>(reach);
    for (size_t plane = 0; plane < layout.planes().size(); ++plane) {
      const SampleLayout::Presence presence = layout.planes()[plane].presence;
      first_prediction_.at(lanes[plane]) = layout.planes()[plane].first_prediction;
      if (is_hidden || presence == SampleLayout::Presence::audible) masks.stored[masks.stored_count++] = lanes[plane];
      if (is_hidden || presence != SampleLayout::Presence::hidden_else_zero) masks.predicting[lanes[plane]] = all_bits;
    }
    std::ranges::copy(layout.sample_of(reach, zeros.data()).codes, &masks.defaults[1]);
    for (size_t code = 0; code < (is_hidden ? code_places.count : code_places.blended_count); ++code)
      masks.known[1 + code] = layout.plane_of(code) ? all_bits : 0;
  }
}

}  // namespace earshot
