// Tests the hybrid engine's three bands against formulas and against measured rooms.
#include "core/base/formats/json_text.h"
#include "core/base/os/files.h"
#include "core/runtime/design/design.h"
#include "core/runtime/query/query.h"
#include "tests/support/expect.h"
#include "tests/support/fresnel.h"
#include "tests/support/scenes.h"
#include "tests/support/scratch.h"

namespace earshot {
namespace {

/// ISO 9613-1 gives these losses for 20 °C and 50% humidity, in dB per kilometre.
constexpr std::array air_db_per_km{0.44F, 1.31F, 2.73F, 4.66F, 9.86F, 29.7F};

size_t first_octave_of(Band band) {
  return 2 * static_cast<size_t>(band);
}

float eyring_s(Vec3 size, float absorption, size_t octave) {
  const float volume_m3 = size.x * size.y * size.z;
  const float area_m2 = 2 * (size.x * size.y + size.y * size.z + size.z * size.x);
  const float air_per_m = air_db_per_km.at(octave) / 4343;
  return 0.161F * volume_m3 / (4 * air_per_m * volume_m3 - area_m2 * std::log(1 - absorption));
}

/// Returns the median of a banded value over the middle of a room that has a corner at the origin.
float median_in_room(Query& query, Vec3 size, Vec3 listener, float Acoustics::*value, Band band) {
  std::vector<float> values;
  IndexBox{Int3(2), Int3(6, 1, 6)}.for_each([&](Int3 point) {
    values.push_back(query.baked_answer(size * Vec3(point) / Vec3(9, 4, 9), listener).acoustics.bands_of(value)[band]);
  });
  return median_of(values);
}

TEST(HybridBands, DecayFollowsEyringWhetherAbsorptionRisesFallsOrIsFlat) {
  const std::array rooms{std::pair("rising", OctaveAbsorption{0.04F, 0.06F, 0.12F, 0.16F, 0.26F, 0.3F}),
                         std::pair("falling", OctaveAbsorption{0.3F, 0.24F, 0.12F, 0.09F, 0.05F, 0.04F}),
                         std::pair("flat", OctaveAbsorption{0.1F, 0.1F, 0.1F, 0.1F, 0.1F, 0.1F})};
  for (const auto& [name, absorption] : rooms) {
    float worst = 0;
    for (const Vec3 size : {Vec3(7, 3.5F, 5), Vec3(14, 6, 10), Vec3(24, 11, 17)}) {
      const Vec3 listener = size * Vec3(0.38F, 0.43F, 0.42F);
      Query query(
          bake_probes(TestMesh().room({Vec3(0), size}).scene_made_of(absorption), {listener}, Quality::standard));
      for (const Band band : band_names.all()) {
        const size_t octave = first_octave_of(band);
        const float wanted_s =
            (eyring_s(size, absorption.at(octave), octave) + eyring_s(size, absorption.at(octave + 1), octave + 1)) / 2;
        for (const auto decay : {&Acoustics::early_decay_s, &Acoustics::late_decay_s}) {
          const float error = median_in_room(query, size, listener, decay, band) / wanted_s - 1;
          EXPECT_NEAR(error, 0, 0.15) << name << ", " << size.x << " m, " << band_names.of(band);
          worst = std::max(worst, std::abs(error));
        }
      }
    }
    measured(fmt::format("worst decay error with {} absorption %", name), 100 * worst);
  }
}

Vec3 from_z_up(const Json& point) {
  return {point[0].get<float>(), point[2].get<float>(), -point[1].get<float>()};
}

/// Returns the mean late decay between the loudspeakers and the microphones of a room of the BRAS database.
BandValues simulated_decay_s(const std::filesystem::path& mesh, const Json& room, const std::string& estimate) {
  Project project{.meshes = {{.file = mesh, .up = UpAxis::z}}};
  // Only the absorption is taken from the database. The scattering is the default, as in a designer's project.
  for (const auto& [name, material] : room["materials"][estimate].items())
    project.tuning.materials[name] = material["absorption"].get<OctaveAbsorption>();
  std::vector<Vec3> speakers;
  std::ranges::transform(room["sources"], std::back_inserter(speakers), from_z_up);
  Query query(bake_probes(scene_of(import_level(project), project), speakers, Quality::standard));
  BandValues mean_s{};
  for (const Json& microphone : room["receivers"]) {
    for (const Vec3 speaker : speakers) {
      const BandValues late_s =
          query.baked_answer(from_z_up(microphone), speaker).acoustics.bands_of(&Acoustics::late_decay_s);
      for (const Band band : band_names.all())
        mean_s[band] += late_s[band] / static_cast<float>(speakers.size() * room["receivers"].size());
    }
  }
  return mean_s;
}

class MeasuredRoom : public testing::TestWithParam<std::string> {};

TEST_P(MeasuredRoom, RingsAsLongAsItDidInTheMidAndHighBands) {
  const std::filesystem::path stem = outside_data("measured") / ("bras-" + GetParam()) / ("bras-" + GetParam());
  const std::filesystem::path file = stem.string() + ".json";
  if (!std::filesystem::exists(file)) GTEST_SKIP() << file << " is not there";
  const Json room = parse_json(read_file(file), file);
  const auto real_s = room["measured_mean"]["T20"].get<std::array<float, 6>>();
  for (const auto& [estimate, limit] : {std::pair("fitted", 0.2), {"initial", 0.3}}) {
    const BandValues late_s = simulated_decay_s(stem.string() + ".obj", room, estimate);
    for (const Band band : band_names.all()) {
      const float mean_real_s = (real_s.at(first_octave_of(band)) + real_s.at(first_octave_of(band) + 1)) / 2;
      const float ratio =
          measured(fmt::format("{} {} band / measured", estimate, band_names.of(band)), late_s[band] / mean_real_s);
      if (band == Band::low) continue;
      EXPECT_NEAR(ratio, 1, limit) << estimate << ", " << band_names.of(band);
    }
  }
}
INSTANTIATE_TEST_SUITE_P(HybridBands, MeasuredRoom, testing::Values("cr2", "cr4"),
                         [](const auto& test) { return test.param; });

/// Returns the level behind a half-plane, averaged over twelve frequencies that span the band.
float fresnel_db(Vec3 source, Vec3 listener, Vec2 edge, Band band) {
  double energy = 0;
  for (int step = 0; step < 12; ++step)
    energy += half_plane_energy(source, listener, edge, band_centres_hz[band] * std::exp2((step - 5.5) / 6)) / 12;
  return energy_to_db(energy);
}

TEST(HybridBands, BarriersOfThreeHeightsCastTheShadowThatFresnelSays) {
  const Vec3 listener(-5, 0, 0.3F);
  BandValues worst_db{};
  for (const float height_m : {1.04F, 3.04F, 6.04F}) {
    // The barrier is far larger than a probe's region, so sound comes only over the top.
    const TestMesh mesh =
        empty_space({{-9, -6, -9}, {12, height_m + 5, 9}}).quad({0, -25, -50}, {0, 25 + height_m, 0}, {0, 0, 100});
    Query query(bake_probes(mesh.scene(0), {listener}, Quality::standard));
    IndexBox{Int3(0), Int3(3)}.for_each([&](Int3 step) {
      const Vec3 source = Vec3(3, -3, -4) + Vec3(step) * Vec3(3, 1.5F, 4);
      const Answer answer = query.baked_answer(source, listener);
      for (const Band band : band_names.all()) {
        const float error_db =
            answer.acoustics.in_band(band).initial_db - fresnel_db(source, listener, {0, height_m}, band);
        EXPECT_NEAR(error_db, 0, 2.5) << height_m << " m, " << band_names.of(band) << ", " << source.x << ' '
                                      << source.y << ' ' << source.z;
        worst_db[band] = std::max(worst_db[band], std::abs(error_db));
      }
      const Vec3 over(0, height_m, glm::mix(listener.z, source.z, 0.5F));
      EXPECT_GT(answer.acoustics.delay_s, glm::distance(source, listener) / 343 - 0.0005);
      EXPECT_LT(answer.acoustics.delay_s, (glm::distance(source, over) + glm::distance(over, listener)) / 343 + 0.002);
      EXPECT_LT(Design().mix(answer, {}).single_band_lowpass_hz(), 16'000);
    });
    EXPECT_EQ(Design().mix(query.baked_answer({-2, 0, 6}, listener), {}).lowpass_hz, open_lowpass_hz);
  }
  for (const Band band : band_names.all())
    measured(fmt::format("worst {} band dB", band_names.of(band)), worst_db[band]);
}

TEST(HybridBands, AHatchPassesLessThanADoorOnTheSamePath) {
  const Box both{{-5, 0, -3}, {5, 3, 3}};
  const Vec3 listener(-3, 1.1F, -0.5F);
  const auto initial_db = [&](float width_m, float low_m, float high_m) {
    TestMesh mesh = TestMesh().room(both).partition(both, 0, {0, width_m}, high_m);
    if (low_m > 0) mesh.quad({0, 0, 0}, {0, low_m, 0}, {0, 0, width_m});
    Query query(bake_probes(mesh.scene(1), {listener}, Quality::standard));
    const Answer answer = query.baked_answer({3, 1.1F, -0.5F}, listener);
    EXPECT_EQ(answer.status, Status::ok);
    return answer.acoustics.initial_db;
  };
  EXPECT_LT(measured("hatch less door dB", initial_db(0.3F, 0.95F, 1.25F) - initial_db(1.2F, 0, 2.1F)), -3);
}

TEST(HybridBands, TheReverbOutsideALiveRoomComesFromItsDoor) {
  const TestMesh mesh = TestMesh().ground(30).add(hut_at({-8, 0, -2.5F}));
  const Vec3 door(0, 1.05F, 0);
  const std::vector<Vec3> listeners{{4, 1.6F, 0.4F}, {6, 1.6F, 4}, {3, 1.6F, -5}};
  Query query(bake_probes(mesh.scene(0.05F), listeners, Quality::standard));
  float worst_deg = 0;
  float shortest = 1;
  for (const Vec3 listener : listeners) {
    for (const Vec3 source : {Vec3(-4, 1.5F, 2), Vec3(-6.5F, 1, -1.5F), Vec3(-2, 2, -1.8F)}) {
      const Vec3 direction = query.baked_answer(source, listener).acoustics.reverb_direction();
      worst_deg = std::max(worst_deg, degrees_between(direction, door - listener));
      shortest = std::min(shortest, glm::length(direction));
    }
  }
  EXPECT_LE(measured("degrees from the door", worst_deg), 20);
  EXPECT_GT(measured("shortest length", shortest), 0.7);
  const Vec3 inside(-4, 1.6F, 0.5F);
  Query in_room(bake_probes(mesh.scene(0.05F), {inside}, Quality::standard));
  EXPECT_LT(glm::length(in_room.baked_answer({-6, 1.2F, -1}, inside).acoustics.reverb_direction()), 0.25);
}

}  // namespace
}  // namespace earshot
