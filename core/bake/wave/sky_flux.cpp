#include "core/bake/wave/sky_flux.h"

#include <algorithm>
#include "core/bake/wave/preset.h"

namespace earshot {
namespace {

constexpr float patch_m = 1;

/// Returns whether sound that leaves the grid here escapes to the sky. It escapes if there is no geometry above the
/// position, or none below it. Sound that leaves the grid inside the level, such as along a tunnel, does not escape.
bool is_under_sky(const Geometry& geometry, Vec3 position) {
  return geometry.is_clear(position, position + sky_search_m * world_up) ||
         geometry.is_clear(position, position - sky_search_m * world_up);
}

}  // namespace

SkyFlux::SkyFlux(const Grid& grid, const Geometry& geometry, Simulation& simulation)
    : source_(simulation.source), signal_(simulation.signal), first_receiver_(simulation.receivers.size()) {
  for (const SourceCell& source : source_) simulation.receivers.push_back(source.cell);
  for (int axis = 0; axis < 3; ++axis) {
    for (int side = 0; side < 2; ++side) add_face(grid, geometry, axis, side, simulation.receivers);
  }
  previous_.resize(2 * areas_.size());
}

void SkyFlux::add_face(const Grid& grid, const Geometry& geometry, int axis, int side,
                       std::vector<uint32_t>& receivers) {
  IndexBox face = grid.interior().grown(-1);
  if (side == 1) face.origin[axis] = face.last()[axis];
  face.size[axis] = 1;
  const int patch_cells = std::max(static_cast<int>(patch_m / grid.lattice.spacing_m), 1);
  IndexBox{Int3(0), (face.size + patch_cells - 1) / patch_cells}.for_each([&](Int3 number) {
    // One cell is sampled for each patch, and weighted by the patch's number of open cells. A patch that the ground
    // cuts through is only partly open.
    const Int3 first = face.origin + number * patch_cells;
    std::vector<Int3> open;
    IndexBox::spanning(first, glm::min(first + patch_cells - 1, face.last())).for_each([&](Int3 cell) {
      if ((grid.open_links[grid.cells.offset_of(cell)] & link_bit(axis, side)) != 0) open.push_back(cell);
    });
    if (open.empty()) return;
    const Int3 cell = open[(open.size() + std::min<size_t>(patch_cells, open.size()) / 2) / 2 % open.size()];
    if (!is_under_sky(geometry, grid.lattice.position_of(cell))) return;
    const size_t inner = grid.cells.offset_of(cell);
    receivers.push_back(static_cast<uint32_t>(inner));
    receivers.push_back(static_cast<uint32_t>(inner + (2 * side - 1) * grid.cells.stride(axis)));
    areas_.push_back(static_cast<float>(open.size()));
  });
}

void SkyFlux::add_frame(std::span<const float> pressures) {
  float at_source = 0;
  for (size_t index = 0; index < source_.size(); ++index) {
    at_source += source_[index].weight * pressures[first_receiver_ + index];
  }
  source_pressures_.push_back(at_source);

  // The scheme's own energy flux through a link, -courant^2 (outer - inner) d(inner), summed by parts over time.
  const auto now = pressures.subspan(first_receiver_ + source_.size(), previous_.size());
  float flux = 0;
  for (size_t pair = 0; pair < areas_.size(); ++pair) {
    flux += areas_[pair] * (previous_[2 * pair] * now[2 * pair + 1] - previous_[2 * pair + 1] * now[2 * pair]);
  }
  escaped_ += courant_squared / 2 * flux;
  std::ranges::copy(now, previous_.begin());
}

float SkyFlux::outdoorness() const {
  double sent = 0;
  for (size_t frame = 1; frame + 1 < source_pressures_.size(); ++frame) {
    const size_t step = (frame + 1) * steps_per_frame;
    if (step < signal_.size()) {
      sent += signal_[step] * (source_pressures_[frame + 1] - source_pressures_[frame - 1]) / 2;
    }
  }
  return sent > 0 ? static_cast<float>(std::clamp(escaped_ / sent, 0.0, 1.0)) : 0;
}

}  // namespace earshot
