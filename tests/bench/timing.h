#pragma once

#include <benchmark/benchmark.h>
#include <malloc.h>

#include <algorithm>
#include <chrono>
#include <fstream>

#include "core/bake/job/engines.h"
#include "core/bake/scene.h"
#include "core/project/file/project_file.h"
#include "core/workflow/new_project.h"
#include "tests/bench/demo_scene.h"
#include "tests/support/scratch.h"

namespace earshot {

template <typename Work>
double milliseconds_for(const Work& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

inline double percentile(std::vector<double> values, size_t percent) {
  std::ranges::sort(values);
  return values.at(values.size() * percent / 100);
}

inline double median(const std::vector<double>& values) {
  return percentile(values, 50);
}

/// Returns this process's peak resident memory since the previous call.
inline double peak_memory_mb() {
  std::ifstream status("/proc/self/status");
  double kilobytes = 0;
  for (std::string word; status >> word && word != "VmHWM:";) {
  }
  status >> kilobytes;
  malloc_trim(0);
  std::ofstream("/proc/self/clear_refs") << 5;
  return kilobytes * 1024 / 1e6;
}

/// Returns `count` probes, evenly spaced through the list.
inline std::vector<Vec3> evenly_spaced_probes(const std::vector<Vec3>& probes, size_t count) {
  std::vector<Vec3> some(count);
  for (size_t index = 0; index < count; ++index) some[index] = probes[(2 * index + 1) * probes.size() / (2 * count)];
  return some;
}

inline std::filesystem::path large_level_file() {
  return outside_data("levels/zdm2/zdm2.glb");
}

inline Project large_project() {
  Project project{.meshes = {{large_level_file()}}};
  add_first_listener(project, *import_level(project));
  return project;
}

/// Returns whether the large level is available. If it is not, marks the benchmark as skipped.
inline bool has_large_level(benchmark::State& state) {
  if (std::filesystem::exists(large_level_file())) return true;
  state.SkipWithError("skipped: zdm2.glb is not beside the checkout");
  return false;
}

}  // namespace earshot
