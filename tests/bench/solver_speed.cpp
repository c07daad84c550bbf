// Prints the vector solver's instruction set and speed as JSON, so that a benchmark can compare two builds.
#include <fmt/format.h>

#include "core/bake/wave/solver_kernel.h"
#include "tests/bench/solver_trial.h"

int main() {
  try {
    fmt::print(R"({{"kernel": "{}", "rate": {}}})", earshot::kernel_instruction_set(),
               earshot::SolverTrial(earshot::Quality::standard, 2.9F).vector_rate());
    return 0;
  } catch (const std::exception& problem) {
    std::fputs(problem.what(), stderr);
    return 2;
  }
}
