#include "core/base/formats/json_text.h"
#include "core/base/os/child_process.h"
#include "core/base/os/files.h"
#include "core/base/os/system.h"
#include "tests/bench/large_town.h"
#include "tests/bench/timing.h"

namespace earshot {
namespace {

/// Times each command on a town of the usual size, and on one ten times as large. The memory figure is the peak of the
/// command or of its importer process, whichever is larger. The first command finds the cache empty.
void commands_at_scale(benchmark::State& state) {
  const std::string project = large_town(static_cast<int>(state.range(0)));
  const ScratchFolder folder;
  const std::vector<std::vector<std::string>> commands{
      {"info", project, "--json"},
      {"bake", project},
      {"query", project, "--source", "30,1.6,2", "--listener", "1,1.6,1"},
      {"heatmap", project, "--field", "total", "-o", folder / "map.png"},
      {"render", project, "--seconds", "5", "-o", folder / "heard.wav"},
      {"check", project},
      {"export", project, "--target", "json", "-o", folder.path()}};
  const ScopedVariable cache(cache_variable, folder / "cache");
  for ([[maybe_unused]] const auto round : state) {
    state.counters["query_with_empty_cache_s"] =
        milliseconds_for([&] { run_child(program_folder() / "earshot-cli", commands[2]); }) / 1000;
    std::filesystem::remove_all(folder / "cache");
    for (std::vector<std::string> words : commands) {
      const std::string command = words.front();
      words.insert(words.begin(), {"-q", "-f", "%M", "-o", folder / "peak", program_folder() / "earshot-cli"});
      ChildResult result;
      state.counters[command + "_s"] = milliseconds_for([&] { result = run_child("/usr/bin/time", words); }) / 1000;
      state.counters[command + "_MB"] = std::stod(read_file(folder / "peak")) / 1000;
      if (result.exit_status > 1) state.SkipWithError(result.errors.c_str());
      if (command != "info" || result.exit_status != 0) continue;
      const Json info = Json::parse(result.output);
      state.counters.insert(
          {{"triangles", info["triangles"].get<double>()}, {"probes", info["bake"]["probes_done"].get<double>()}});
    }
  }
}
BENCHMARK(commands_at_scale)->ArgName("times")->Arg(1)->Arg(10)->Iterations(1)->Unit(benchmark::kSecond);

}  // namespace
}  // namespace earshot
