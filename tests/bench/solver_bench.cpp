#include <benchmark/benchmark.h>

#include "tests/bench/solver_trial.h"
#include "tests/engines/windows/wine.h"

namespace earshot {
namespace {

/// Times the vector and the scalar solver on the same grid of the demo level, with its walls and absorbing layer, and
/// with no cell skipped.
void solver_against_scalar(benchmark::State& state, Quality quality, float margin_m) {
  const SolverTrial trial(quality, margin_m);
  double vector_rate = 0;
  double scalar_rate = 0;
  for ([[maybe_unused]] const auto round : state) {
    vector_rate = std::max(vector_rate, trial.vector_rate());
    scalar_rate = std::max(scalar_rate, trial.scalar_rate());
  }
  state.counters = {{"Mcells", static_cast<double>(trial.grid.cells.count()) / 1e6},
                    {"vector_Mcell/s", vector_rate},
                    {"scalar_Mcell/s", scalar_rate},
                    {"times_faster", vector_rate / scalar_rate}};
}
BENCHMARK_CAPTURE(solver_against_scalar, 3M, Quality::standard, 2.9F)->Iterations(3)->Unit(benchmark::kSecond);
BENCHMARK_CAPTURE(solver_against_scalar, 30M, Quality::fine, 4.8F)->Iterations(3)->Unit(benchmark::kSecond);

/// Times the vector solver in a Linux and a Windows program, in turn.
void solver_on_windows(benchmark::State& state) {
  const std::filesystem::path for_windows = program_folder().parent_path() / "windows/bin/solver-speed.exe";
  if (!exists(for_windows)) {
    state.SkipWithError("skipped: run ./dev windows first");
    return;
  }
  double linux_rate = 0;
  double windows_rate = 0;
  for ([[maybe_unused]] const auto round : state) {
    const Json on_linux = Json::parse(run_child(program_folder() / "solver-speed", {}).output);
    const Json on_windows = Json::parse(run_under_wine(for_windows, {}).output);
    linux_rate = std::max(linux_rate, on_linux["rate"].get<double>());
    windows_rate = std::max(windows_rate, on_windows["rate"].get<double>());
    state.SetLabel(fmt::format("{} on Linux, {} on Windows", on_linux["kernel"].dump(), on_windows["kernel"].dump()));
  }
  state.counters = {
      {"linux_Mcell/s", linux_rate}, {"windows_Mcell/s", windows_rate}, {"share", windows_rate / linux_rate}};
}
BENCHMARK(solver_on_windows)->Iterations(5)->Unit(benchmark::kSecond);

}  // namespace
}  // namespace earshot
