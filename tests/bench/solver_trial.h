#pragma once

#include <chrono>

#include "core/bake/wave/pulse.h"
#include "tests/bench/demo_scene.h"
#include "tests/support/reference_solver.h"
#include "tests/support/scenes.h"

namespace earshot {

/// A pulse in the demo level, with its walls and absorbing layer, and with no cell skipped. The rates are millions of
/// cell updates per second.
class SolverTrial {
 public:
  SolverTrial(Quality quality, float margin_m) : SolverTrial(demo_scene(), preset_for(quality), margin_m) {}

  [[nodiscard]] double vector_rate() const {
    return rate_of([](const auto&... arguments) { run_solver(arguments...); }, 4 * frames_);
  }
  [[nodiscard]] double scalar_rate() const { return rate_of(run_reference_solver, frames_); }

  Grid grid;

 private:
  SolverTrial(const Scene& scene, const Preset& preset, float margin_m)
      : grid(grid_over(scene, scene.level->bounds().grown(margin_m), preset.cell_lattice())),
        simulation_{PointSource(grid, *scene.level->geometry, in_the_nave).cells(), Pulse(preset).signal()},
        frames_(Blocking().frames * static_cast<int>(3e7 / static_cast<double>(grid.cells.count()) + 1)) {}

  /// Times from the end of the warm-up to the last frame.
  template <typename Solver>
  [[nodiscard]] double rate_of(const Solver& solver, int frames) const {
    Simulation simulation = simulation_;
    using Clock = std::chrono::steady_clock;
    const int warm_up_frames = Blocking().frames;
    simulation.frames = warm_up_frames + frames;
    Clock::time_point start;
    Clock::time_point end;
    int delivered = 0;
    solver(grid, simulation, [&](std::span<const float> /*pressures*/) {
      (++delivered <= warm_up_frames ? start : end) = Clock::now();
      return true;
    });
    const double updates = static_cast<double>(grid.cells.count()) * frames * steps_per_frame;
    return updates / std::chrono::duration<double, std::micro>(end - start).count();
  }

  Simulation simulation_;
  int frames_;
};

}  // namespace earshot
