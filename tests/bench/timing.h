#pragma once

#include <benchmark/benchmark.h>

#include <algorithm>
#include <chrono>

#include "core/bake/new_project.h"
#include "tests/support/scratch.h"

namespace earshot {

template <typename Work>
double milliseconds_for(const Work& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

inline double median(std::vector<double> values) {
  std::ranges::sort(values);
  return values.at(values.size() / 2);
}

inline std::filesystem::path large_level_file() {
  return outside_data("levels/zdm2/zdm2.glb");
}

inline Project large_project() {
  Project project{.meshes = {{large_level_file()}}};
  add_first_listener(project, *import_level(project));
  return project;
}

/// Marks the benchmark as skipped if not.
inline bool has_large_level(benchmark::State& state) {
  if (std::filesystem::exists(large_level_file())) return true;
  state.SkipWithError("skipped: zdm2.glb is not beside the checkout");
  return false;
}

}  // namespace earshot
