#include "core/bake/probe_simulation.h"

#include "core/bake/cut_links.h"
#include "core/bake/fast_marching.h"
#include "core/bake/field_builder.h"
#include "core/bake/region.h"
#include "core/bake/sky_flux.h"
#include "core/runtime/stencil.h"

namespace earshot {
namespace {

/// Finds the emitters that air joins to the probe, and takes all other air out of the grid.
std::vector<Emitter> find_emitters(const ProbeSummary& probe, const Geometry& geometry, const PointSource& source,
                                   Grid& grid, const std::stop_token& stop) {
  const ShortestWays ways(grid, geometry, probe.position, source.points(), stop);
  for (size_t cell = 0; cell < grid.open_links.size(); ++cell) {
    if (!ways.reaches(cell)) grid.open_links[cell] = 0;
  }
  std::vector<Emitter> emitters;
  probe.emitters.for_each([&](Int3 point) {
    const Int3 cell = preset_for(probe.quality).cell_of_emitter(point);
    if (!ways.reaches(grid.cells.offset_of(cell))) return;
    const Vec3 position = emitter_lattice.position_of(point);
    emitters.push_back({point, geometry.is_clear(ray_origin(probe.position), position),
                        ways.departure(grid.cells.offset_of(cell)), glm::distance(probe.position, position),
                        source.free_field_energy(cell)});
  });
  return emitters;
}

bool is_enclosed(const Grid& grid) {
  bool reaches_layer = false;
  for (int axis = 0; axis < 3; ++axis) {
    IndexBox face = grid.cells;
    face.size[axis] = 1;
    for (const int place : {grid.cells.origin[axis], grid.cells.last()[axis]}) {
      face.origin[axis] = place;
      face.for_each([&](Int3 cell) { reaches_layer |= grid.open_links[grid.cells.offset_of(cell)] != 0; });
    }
  }
  return !reaches_layer;
}

}  // namespace

ProbePointer simulate_probe(const Scene& scene, Vec3 position, Quality quality, const std::stop_token& stop) {
  const Preset preset = preset_for(quality);
  const Geometry& geometry = *scene.level->geometry;
  const IndexBox region = emitter_region(geometry, position);
  ProbeSummary summary{position, quality, scene.probe_inputs_hash()};

  Grid grid = grid_over(scene, cells_around(region, preset), preset);
  const PointSource source(grid, geometry, position);
  if (source.cells().empty()) return std::make_shared<BakedProbe>(summary, std::span<const FieldSample>());

  summary.emitters = region;
  const std::vector<Emitter> emitters = find_emitters(summary, geometry, source, grid, stop);
  if (stop.stop_requested()) return nullptr;
  summary.enclosed = is_enclosed(grid);

  Simulation simulation{source.cells(), Pulse(preset).signal(), {}, preset.frames()};
  for (const Emitter& emitter : emitters) {
    simulation.receivers.push_back(static_cast<uint32_t>(grid.cells.offset_of(preset.cell_of_emitter(emitter.point))));
  }
  ResponseEncoder encoder(preset, emitters.size());
  SkyFlux sky(grid, geometry, simulation);
  run_solver(grid, simulation, [&](std::span<const float> pressures) {
    encoder.add_frame(pressures);
    sky.add_frame(pressures);
    return !stop.stop_requested();
  });
  if (stop.stop_requested()) return nullptr;

  summary.outdoorness = sky.outdoorness();
  return std::make_shared<BakedProbe>(summary,
                                      build_fields(region, emitters, encoder, grid, preset, source.efficiency()));
}

}  // namespace earshot
