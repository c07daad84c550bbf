#include "core/level/floors/reachable.h"
#include "core/level/rooms/find_rooms.h"
#include "tests/bench/timing.h"
#include "tests/core/level/rooms/generated_building.h"

namespace earshot {
namespace {

/// Times the search for rooms on a level that has nothing cached. The floors, which probe placement needs anyway, are
/// the baseline, and are included in the total.
void rooms_of_the_large_level(benchmark::State& state) {
  if (!has_large_level(state)) return;
  for ([[maybe_unused]] const auto round : state) {
    const auto level = import_level({.meshes = {{large_level_file()}}});
    const double floors_ms = milliseconds_for([&] { floors_of(*level); });
    const double rooms_ms = milliseconds_for([&] { rooms_of(*level); });
    state.counters = {{"floors_s", floors_ms / 1000},
                      {"total_s", (floors_ms + rooms_ms) / 1000},
                      {"rooms", static_cast<double>(rooms_of(*level)->rooms.size())}};
  }
}
BENCHMARK(rooms_of_the_large_level)->Iterations(1)->Unit(benchmark::kSecond);

/// Compares a street of 4 generated buildings with ten such streets.
void rooms_of_ten_times_the_area(benchmark::State& state) {
  const auto time_ms = [](int streets) {
    TestMesh mesh;
    for (int place = 0; place < 4 * streets; ++place) {
      const int street = place / 4;
      mesh.add(TestMesh(GeneratedBuilding(5 + place % 4).mesh).move(160.0F * Vec3(place % 4, 0, street)));
    }
    std::vector<double> times_ms(5);
    for (double& time : times_ms) time = milliseconds_for([level = mesh.level()] { rooms_of(*level); });
    return median(times_ms);
  };
  for ([[maybe_unused]] const auto round : state) {
    const double small_ms = time_ms(1);
    const double large_ms = time_ms(10);
    state.counters = {{"small_s", small_ms / 1000}, {"large_s", large_ms / 1000}, {"ratio", large_ms / small_ms}};
  }
}
BENCHMARK(rooms_of_ten_times_the_area)->Iterations(1)->Unit(benchmark::kSecond);

/// Measures accuracy, not speed, on more buildings than the tests have time for.
void rooms_found_in_generated_buildings(benchmark::State& state) {
  for ([[maybe_unused]] const auto round : state) {
    FoundShare found;
    for (unsigned seed = 1000; seed < 1200; ++seed) {
      const GeneratedBuilding building(seed);
      found.add(building, *rooms_of(*building.mesh.level()));
    }
    state.counters = {{"rooms", found.rooms},
                      {"right_rooms", found.right_rooms},
                      {"found_rooms", found.found_rooms},
                      {"openings", found.openings},
                      {"right_openings", found.right_openings},
                      {"found_openings", found.found_openings}};
  }
}
BENCHMARK(rooms_found_in_generated_buildings)->Iterations(1)->Unit(benchmark::kSecond);

}  // namespace
}  // namespace earshot
