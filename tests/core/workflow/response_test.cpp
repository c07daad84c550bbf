#include <numeric>
#include "core/bake/job/wave_movie.h"
#include "core/signal/files/sound_file.h"
#include "core/workflow/pair_response.h"
#include "tests/app/cli/cli_test.h"

namespace earshot {
namespace {

TEST(WaveMovie, ThePulseSpreadsAtTheSpeedOfSoundAndNotThroughAWall) {
  const Scene scene =
      empty_space({{-10, -4, -10}, {10, 4, 10}}).add(TestMesh().room({{-9, -3, -3}, {-4, 3, 3}})).scene(0.1F);
  const WaveMovie movie = record_wave(scene, Vec3(0), 1, 0);
  const auto value_at = [&](size_t frame, Vec3 point) {
    Int3 cell = glm::round(movie.lattice.coordinates_of(point));
    cell.y = movie.cells.origin.y;
    return int{movie.frames[frame][movie.cells.offset_of(cell)]};
  };
  for (const Vec3 point : {Vec3(4, 0, 0), Vec3(6, 0, 6), Vec3(0, 0, -9)}) {
    size_t peak = 0;
    for (size_t frame = 0; frame < movie.frames.size(); ++frame) {
      if (std::abs(value_at(frame, point)) > std::abs(value_at(peak, point))) peak = frame;
    }
    EXPECT_NEAR(movie.time_s(peak), glm::length(point) / 343, 0.002);
    const double pressure = WaveMovie::faintest * std::sinh(std::abs(value_at(peak, point)) / 127.0 *
                                                            std::asinh(WaveMovie::loudest / WaveMovie::faintest));
    EXPECT_NEAR(20 * std::log10(pressure * glm::length(point)), 0, 3);
  }
  for (size_t frame = 0; frame < movie.frames.size(); ++frame) EXPECT_EQ(value_at(frame, {-6, 0, 0}), 0);
  EXPECT_THROW(record_wave(scene, Vec3(0), 1, 30), Error);
}

TEST(PairEchogram, AWallGivesTheEchoOfItsImageSource) {
  const Scene scene =
      TestMesh()
          .quad({12, -60, -60}, {0, 120, 0}, {0, 0, 120})
          .scene_made_of(MaterialProperties{.absorption = {0.5F, 0.5F, 0.5F, 0.5F, 0.5F, 0.5F}, .scattering = 0});
  const PairEchogram echogram = trace_echogram(scene, {2, 0, 0}, Vec3(0), 0.2F);
  double energy = 0;
  double moment_s = 0;
  for (size_t bin = 0; bin < echogram.bins.size(); ++bin) {
    energy += echogram.bins[bin][Band::low];
    moment_s += echogram.bins[bin][Band::low] * (static_cast<double>(bin) + 0.5) * PairEchogram::bin_s;
  }
  EXPECT_NEAR(10 * std::log10(energy), 10 * std::log10(0.5 / (22 * 22)), 1);
  EXPECT_NEAR(moment_s / energy, 22.0 / 343, 0.002);
}

TEST(PairResponse, TheEchogramFollowsTheFittedDecayAndAFarProbeIsCalledSparse) {
  const Scene scene = two_rooms().scene(0.15F, {.engine = BakeEngine::hybrid});
  const Vec3 source(-4.5F, 1.2F, 2);
  const Vec3 listener(-2, 1.6F, -1);
  const PairResponse near = simulate_response(scene, bake_probes(scene, {{-2.3F, 1.6F, -1.2F}}, Quality::draft), source,
                                              listener, Quality::draft);
  EXPECT_FALSE(near.needs_probe()) << near.verdict();
  for (const float time_s : {0.05F, 0.15F, 0.35F}) {
    const auto first = static_cast<size_t>((near.simulated.acoustics.delay_s + time_s - 0.02F) / PairEchogram::bin_s);
    float energy = 0;
    for (const BandValues& bin : std::span(near.echogram.bins).subspan(first, 20)) energy += bin[Band::mid] / 4;
    EXPECT_NEAR(energy_to_db(energy), fitted_level_db(near.simulated.acoustics, time_s), 1.5) << time_s;
  }
  const PairResponse far = simulate_response(scene, bake_probes(scene, {{4, 1.6F, 0}}, Quality::draft), source,
                                             {-2, 1.6F, 0}, Quality::draft);
  EXPECT_TRUE(far.needs_probe());
  EXPECT_THAT(far.verdict(), HasSubstr("too sparse"));
}

TEST_F(Cli, AResponseIsComparedWithTheBakeAndSavedAsItIsHeard) {
  add_keys(R"({"bake": {"quality": "draft"}, "categories": {"default": {}},
               "sources": [{"name": "radio", "position": [-5, 1.6, 0], "gain_db": -6, "category": "physical"}]})");
  cli_output({"bake", project});
  const Json result =
      cli_json({"response", project, "--source", "radio", "--listener", "-2,1.6,0", "-o", folder / "heard.wav"});
  EXPECT_EQ(result["needs_probe"], false) << result["verdict"];
  EXPECT_GT(result["echogram"]["mid_db"].size(), 200);
  const Sound heard = read_sound(folder / "heard.wav");
  // The sum of the samples in the first 5 ms is the direct sound's gain at low frequencies.
  double energy = 0;
  for (int channel = 0; channel < 2; ++channel) {
    const std::vector<float> samples = channel_of(heard, channel);
    energy += std::pow(std::accumulate(samples.begin(), samples.begin() + 240, 0.0), 2);
  }
  EXPECT_NEAR(10 * std::log10(energy), result["baked"]["first_arrival_db"][0].get<double>() - 6, 2);
  EXPECT_GT(static_cast<double>(heard.samples.size()) / 2 / 48'000, result["baked"]["late_decay_s"][1].get<double>());
  EXPECT_THAT(cli_refusal({"response", project, "--source", "tv"}), HasSubstr("there is no source \"tv\""));
}

}  // namespace
}  // namespace earshot
