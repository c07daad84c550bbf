// Tests the acoustics interpolated between the probes of the automatic layout.
#include <fmt/format.h>

#include "core/bake/layout/probe_placement.h"
#include "core/runtime/design/design.h"
#include "core/runtime/query/query.h"
#include "core/signal/noise.h"
#include "tests/support/each_engine.h"
#include "tests/support/expect.h"
#include "tests/support/largest_steps.h"
#include "tests/support/steps_between.h"

namespace earshot {
namespace {

class Interpolation : public EachEngine {};
EARSHOT_TEST_EACH_ENGINE(Interpolation);

/// Holds the errors of the initial and the reflected energy in dB, and of the early and the late decay in percent.
using FieldErrors = std::array<std::vector<float>, 4>;

/// Compares the blend of the automatic probes with a probe at the listener, for 24 random listeners and 100 random
/// sources each. It compares the low band, which both engines have.
FieldErrors interpolation_errors(const Scene& scene, Query& between, uint32_t seed) {
  Noise noise(seed);
  const auto anywhere = [&](float low_y, float high_y) {
    // The numbers are drawn one by one, because compilers evaluate arguments in different orders.
    const float z = noise.between(-2.7F, 3.1F);
    const float y = noise.between(low_y, high_y);
    return Vec3(noise.between(-5.2F, 10.7F), y, z);
  };
  std::vector<Vec3> listeners(24);
  std::ranges::generate(listeners, [&] { return anywhere(1.6F, 1.6F); });
  FieldErrors errors;
  for (const Vec3 listener : listeners) {
    Query exact(bake_probes(scene, {listener}, Quality::standard));
    for (int trial = 0; trial < 100; ++trial) {
      const Vec3 source = anywhere(1.05F, 3);
      const Acoustics wanted = exact.baked_answer(source, listener).acoustics.in_band(Band::low);
      const Acoustics heard = between.baked_answer(source, listener).acoustics.in_band(Band::low);
      errors[0].push_back(std::abs(heard.initial_db - wanted.initial_db));
      errors[1].push_back(std::abs(heard.reflected_db - wanted.reflected_db));
      errors[2].push_back(100 * std::abs(heard.early_decay_s / wanted.early_decay_s - 1));
      errors[3].push_back(100 * std::abs(heard.late_decay_s / wanted.late_decay_s - 1));
    }
  }
  return errors;
}

TEST_P(Interpolation, BetweenProbesItSoundsAsAProbeAtTheListenerWould) {
  const Box all{{-6, 0, -3}, {11, 3.2F, 3.4F}};
  TestMesh mesh = TestMesh().room(all).partition(all, 0, {-1.9F, -0.8F}, 2.1F).partition(all, 6.3F, {1, 2.25F}, 2.25F);
  const Scene scene =
      mesh.solid({{2, 0, 1.5F}, {3.5F, 1, 3.4F}}).solid({{-6, 0, 0}, {-5.4F, 2, 2}}).scene(0.1F, with_engine());
  Query between(bake_probes(scene, place_probes(*scene.level, {}), Quality::standard));
  std::vector<FieldErrors> by_seed;
  for (uint32_t seed = 1; seed <= 8; ++seed) by_seed.push_back(interpolation_errors(scene, between, seed));

  // The limits apply to the listeners of all seeds together. The spread between the seeds is reported.
  size_t field = 0;
  for (const auto& [name, median, worse] : {std::tuple("initial dB", 1.2, 4.5),
                                            {"reflected dB", 1, 3.5},
                                            {"early decay %", 5, 18},
                                            {"late decay %", 5, 18}}) {
    std::vector<float> pooled;
    std::vector<float> percentiles;
    for (const FieldErrors& errors : by_seed) {
      std::ranges::copy(errors.at(field), std::back_inserter(pooled));
      percentiles.push_back(percentile_of(errors.at(field), 95));
    }
    EXPECT_LE(measured(fmt::format("median {}", name), median_of(pooled)), median);
    EXPECT_LE(measured(fmt::format("95th percentile {}", name), percentile_of(pooled, 95)), worse);
    measured(fmt::format("best seed's 95th percentile {}", name), std::ranges::min(percentiles));
    measured(fmt::format("worst seed's 95th percentile {}", name), std::ranges::max(percentiles));
    ++field;
  }
}

/// A hut on open ground, with a door 0.9 m wide in the middle of its wall at x = 0, of this thickness.
TestMesh hut_with_door(float wall_m) {
  const Box hut{{-5, 0, -3}, {0, 3, 3}};
  const Vec3 up(0, 3, 0);
  TestMesh mesh = TestMesh().ground(7).partition(hut, 0, {-0.45F, 0.45F}, 2.1F).quad({-5, 3, -3}, {5, 0, 0}, {0, 0, 6});
  mesh.quad(hut.min, up, {0, 0, 6}).quad(hut.min, {5, 0, 0}, up).quad({-5, 0, 3}, up, {5, 0, 0});
  if (wall_m == 0) return mesh;
  return mesh.solid({{0, 0, -3}, {wall_m, 3, -0.45F}})
      .solid({{0, 0, 0.45F}, {wall_m, 3, 3}})
      .solid({{0, 2.1F, -0.45F}, {wall_m, 3, 0.45F}});
}

void expect_no_step_through_doorway(float wall_m, float yaw_deg, const BakeSettings& settings) {
  const glm::mat3 turn = yaw_rotation(yaw_deg);
  const std::vector<Vec3> straight = steps_between(turn * Vec3(-2.5F, 1.6F, 0), turn * Vec3(2.5F, 1.6F, 0));
  const std::vector<Vec3> slanted = steps_between(turn * Vec3(-2, 1.6F, -1), turn * Vec3(2, 1.6F, 0.8F));
  const std::array fixed{turn * Vec3(-3.5F, 1.4F, 2.2F), turn * Vec3(-1, 1.6F, -2.3F), turn * Vec3(3, 1.5F, -3)};
  std::vector<Vec3> listeners(fixed.begin(), fixed.end());
  for (const auto& walk : {straight, slanted}) listeners.insert(listeners.end(), walk.begin(), walk.end());
  Query query(bake_around(hut_with_door(wall_m).turn(yaw_deg).scene(0.15F, settings), listeners));
  LargestSteps as_listener;
  LargestSteps as_source;
  for (const auto& walk : {straight, slanted}) {
    for (const Vec3 other : fixed) {
      as_listener.before = as_source.before = std::nullopt;
      for (const Vec3 walker : walk) {
        for (const auto& [steps, answer] : {std::pair(&as_listener, query.baked_answer(other, walker)),
                                            {&as_source, query.baked_answer(walker, other)}}) {
          EXPECT_EQ(answer.status, Status::ok);
          steps->add(answer);
        }
      }
    }
  }
  as_listener.expect_smooth("listener");
  as_source.expect_smooth("source");
  EXPECT_LE(measured("outdoorness step", as_listener.outdoorness), 0.07);
  EXPECT_LT(query.baked_answer(fixed[0], straight.front()).acoustics.outdoorness, 0.2);
  EXPECT_GT(query.baked_answer(fixed[0], straight.back()).acoustics.outdoorness, 0.7);
}

TEST_P(Interpolation, WalkingThroughAThinDoorwayMakesNoStep) {
  expect_no_step_through_doorway(0, 0, with_engine());
}

TEST_P(Interpolation, WalkingThroughAThickAndTurnedDoorwayMakesNoStep) {
  expect_no_step_through_doorway(0.3F, 30, with_engine());
}

TEST_P(Interpolation, ASourceInTheNextRoomIsHeardFromTheDoorAndMuffled) {
  const std::array listeners{Vec3(-4.2F, 1.6F, 2.3F), Vec3(-2.4F, 1.6F, -1.7F), Vec3(-3.3F, 1.6F, 0.3F),
                             Vec3(-1.9F, 1.6F, 2.1F)};
  const std::array sources{Vec3(1.2F, 1.5F, 2.4F), Vec3(2, 1.2F, -2.5F), Vec3(4.5F, 1.6F, 2.6F), Vec3(5, 1, -2)};
  Query query(bake_around(two_rooms().scene(0.2F, with_engine()), listeners));
  // The hybrid engine knows that early reflections carry high frequencies through the door too. Its diffracted sound is
  // therefore heard alone only between walls that reflect nothing.
  Query diffracted(is_hybrid() ? bake_around(two_rooms().scene(1, with_engine()), listeners) : query.bake());
  float worst_deg = 0;
  std::vector<float> cutoffs_hz;
  for (const Vec3 listener : listeners) {
    for (const Vec3 source : sources) {
      const Vec3 direction = query.baked_answer(source, listener).acoustics.direction;
      worst_deg = std::max(worst_deg, degrees_between(direction, Vec3(0, 1.4F, 0) - listener));
      const Answer answer = diffracted.baked_answer(source, listener);
      if (answer.diversion() > 0.1F) cutoffs_hz.push_back(Design().mix(answer, {}).single_band_lowpass_hz());
    }
    EXPECT_EQ(Design().mix(query.baked_answer({-4, 1, -1}, listener), {}).lowpass_hz, open_lowpass_hz);
  }
  EXPECT_LE(measured("degrees from the door", worst_deg), 20);
  EXPECT_LT(measured("median low-pass Hz", median_of(cutoffs_hz)), 10'000);
}

}  // namespace
}  // namespace earshot
