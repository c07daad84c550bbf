#include "core/runtime/query/query.h"
#include "core/signal/noise.h"
#include "tests/bench/timing.h"
#include "tests/support/door_building.h"

namespace earshot {
namespace {

/// Returns the median time of a frame in which the listener walks through the middle of the building, and hears eight
/// sources within 15 m. Two doors in three are shut or ajar.
double frame_among_doors_ms(const DoorBuilding& building) {
  Query query(empty_bake(building.mesh.scene(0.1F), {}));
  std::vector<float> openness(building.doors.size());
  std::ranges::transform(building.doors, openness.begin(), [](const Door& door) {
    const Vec3 at = door.doorway.center;
    return static_cast<float>(std::abs(std::lround(2 * at.x + 4 * at.z)) % 3) / 2;
  });
  query.set_doors(building.doors, openness);
  Noise noise(1);
  std::array<Vec3, 8> sources{};
  for (Vec3& source : sources) source = {15 * noise.white(), 1.6F, 15 * noise.white()};
  std::vector<double> frames_ms;
  for (int frame = 0; frame < 300; ++frame) {
    const Vec3 listener(-7.5F + 0.05F * static_cast<float>(frame), 1.6F, 2.5F);
    frames_ms.push_back(milliseconds_for([&] {
      for (const Vec3 source : sources) benchmark::DoNotOptimize(query.answer_with_doors(source, listener));
    }));
  }
  return median(frames_ms);
}

void listener_among_doors(benchmark::State& state) {
  for ([[maybe_unused]] const auto round : state) {
    const double few_ms = frame_among_doors_ms(DoorBuilding(11, 10));
    const double many_ms = frame_among_doors_ms(DoorBuilding(21, 20));
    state.counters = {{"199_doors_ms", few_ms}, {"799_doors_ms", many_ms}, {"times_the_cost", many_ms / few_ms}};
  }
}
BENCHMARK(listener_among_doors)->Iterations(1)->Unit(benchmark::kSecond);

}  // namespace
}  // namespace earshot
