#include "core/bake/job/wave_movie.h"

#include "core/bake/grid/cut_links.h"
#include "core/bake/wave/pulse.h"
#include "core/base/error.h"

namespace earshot {

WaveMovie record_wave(const Scene& scene, Vec3 from, int axis, float position_m, const std::stop_token& stop) {
  constexpr float duration_s = 0.2F;
  constexpr Vec3 reach_m{24, 12, 24};
  const Preset preset = preset_for(Quality::standard);
  Box bounds = scene.level->bounds().grown(2).clipped_to({from - reach_m, from + reach_m});
  bounds.include(Box::around(from, 2));
  Grid grid = grid_over(scene, bounds, preset.cell_lattice());
  const PointSource source(grid, *scene.level->geometry, from);
  if (source.cells().empty()) throw Error("the listener is walled in too tightly for the wave solver");

  const Pulse pulse(preset);
  WaveMovie movie{grid.lattice, grid.interior(), preset.frame_s(), pulse.peak_s(), preset.top_frequency_hz()};
  movie.cells.origin[axis] = static_cast<int>(std::lround(grid.lattice.coordinates_of(Vec3(position_m))[axis]));
  movie.cells.size[axis] = 1;
  if (!grid.interior().contains(movie.cells.origin))
    throw Error("the slice is too far from the listener to show the wave");
  Simulation simulation{source.cells(), pulse.signal(), {}, static_cast<int>(duration_s / preset.frame_s())};
  movie.cells.for_each(
      [&](Int3 cell) { simulation.receivers.push_back(static_cast<uint32_t>(grid.cells.offset_of(cell))); });
  const float scale = 127 / std::asinh(WaveMovie::loudest / WaveMovie::faintest);
  run_solver(std::move(grid), simulation, [&](std::span<const float> pressures) {
    std::vector<int8_t>& frame = movie.frames.emplace_back(movie.cells.count());
    std::ranges::transform(pressures.first(frame.size()), frame.begin(), [&](float pressure) {
      return static_cast<int8_t>(std::clamp(scale * std::asinh(pressure / WaveMovie::faintest), -127.0F, 127.0F));
    });
    return !stop.stop_requested();
  });
  return movie;
}

}  // namespace earshot
