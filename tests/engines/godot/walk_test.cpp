// The sample game in real Godot, compared with `earshot-cli render` of the same walk.
#include <future>
#include <numbers>

#include "core/base/os/files.h"
#include "core/project/project.h"
#include "core/signal/decay.h"
#include "core/signal/files/sound_file.h"
#include "core/signal/noise.h"
#include "core/signal/sample_rate.h"
#include "tests/engines/godot/godot_project.h"
#include "tests/engines/godot/recording.h"

namespace earshot {
namespace {

// The listener goes from the courtyard through the porch, along the nave and into the chapel. The fight shuts the porch
// and shortens the nave's reverb. The chapel's door swings all the time, and is open when the listener passes.
constexpr int walk_s = 16;
constexpr double fight_s = 5;
constexpr double door_cycle_s = 6.6;
constexpr std::array burst_times_s{3.5, 10.0};
constexpr double tail_s = 6;
constexpr double sine_hz = 440;
/// The middles of Earshot's low, mid and high band.
constexpr std::array compared_bands_hz{177.0F, 707.0F, 2828.0F};
constexpr int godot_block_frames = 512;

Path walked_path() {
  return {.points = {{-7.75, 1.6, 4}, {-7.75, 1.6, -0.75}, {4.75, 1.6, -0.75}, {4.75, 1.6, 3}, {7.5, 1.6, 5}}};
}

/// Returns the demo with the walk, and without what the renderer does not play: buses, snapshots and cues.
Json walked_project(Json project) {
  for (const char* key : {"buses", "snapshots", "cues"}) project.erase(key);
  Json sources = Json::array();
  for (Json source : project["sources"]) {
    source.erase("bus");
    if (source["name"] != "footsteps" && source["name"] != "drips") sources.push_back(source);
  }
  project["sources"] = sources;
  project["listeners"][0]["path"] = {{"points", list_to_json(walked_path().points)}};
  project["doors"][1]["cycle_s"] = door_cycle_s;
  project["bake"]["quality"] = "draft";
  project["bake"]["volumes"] = Json::parse(R"([
    {"name": "porch", "kind": "include", "center": [-7.75, 1.5, 2], "size": [3, 2, 6]},
    {"name": "aisle", "kind": "include", "center": [-1.5, 1.5, -1], "size": [15, 2, 2.5]},
    {"name": "chapel", "kind": "include", "center": [6, 1.5, 3], "size": [4, 2, 5]}])");
  return project;
}

/// Returns the poses for each block of Godot's mixer.
Json steps_of_walk(const Json& project, int rate_hz) {
  const Listener listener{.path = walked_path()};
  const Json& route = project["sources"][1]["path"];
  Path flight{.speed_m_s = route["speed_m_s"], .closed = route["closed"]};
  for (const Json& point : route["points"]) flight.points.emplace_back(point[0], point[1], point[2]);
  Json steps = Json::array();
  for (int frame = 0; frame < (walk_s + 0.2) * rate_hz; frame += godot_block_frames) {
    const double time_s = static_cast<double>(frame) / rate_hz;
    steps.push_back({{"listener", to_json(listener.pose_at(time_s).position)},
                     {"yaw_deg", listener.pose_at(time_s).yaw_deg},
                     {"helicopter", to_json(flight.position_at(time_s))},
                     {"chapel_openness", (1 + std::cos(2 * std::numbers::pi * time_s / door_cycle_s)) / 2},
                     {"fight", time_s >= fight_s}});
  }
  return steps;
}

size_t frame_at(double time_s) {
  return static_cast<size_t>(time_s * sample_rate_hz);
}

std::vector<float> bursts_of_noise() {
  std::vector<float> samples(frame_at(walk_s + 1));
  Noise noise(1);
  for (const double time_s : burst_times_s)
    std::generate_n(&samples[frame_at(time_s)], frame_at(0.05), [&] { return noise.between(-0.5F, 0.5F); });
  return samples;
}

std::vector<float> steady_noise() {
  std::vector<float> samples(frame_at(walk_s + 1));
  Noise noise(2);
  std::ranges::generate(samples, [&] { return noise.between(-0.25F, 0.25F); });
  return samples;
}

std::vector<float> steady_sine() {
  std::vector<float> samples(frame_at(walk_s + 1));
  for (size_t frame = 0; frame < samples.size(); ++frame) {
    const double time_s = static_cast<double>(frame) / sample_rate_hz;
    samples[frame] =
        static_cast<float>(0.5 * std::min(10 * time_s, 1.0) * std::sin(2 * std::numbers::pi * sine_hz * time_s));
  }
  return samples;
}

/// Returns the largest difference in level, of any band in either channel in any stretch of `stretch_s` seconds.
float largest_level_error_db(const Recording& played, const Recording& rendered, int stretch_s) {
  double largest_db = 0;
  for (const float band_hz : compared_bands_hz) {
    for (size_t channel = 0; channel < 2; ++channel) {
      const auto energies_of = [&](const Recording& recording) {
        return energy_bins_of(band_of_samples(recording[channel], band_hz), frame_at(stretch_s));
      };
      const std::vector<float> found = energies_of(played);
      const std::vector<float> wanted = energies_of(rendered);
      for (int stretch = 0; stretch < walk_s / stretch_s; ++stretch) {
        const double error_db = std::abs(10 * std::log10(found.at(stretch) / wanted.at(stretch)));
        EXPECT_LE(error_db, 1) << band_hz << " Hz in channel " << channel << " from " << stretch * stretch_s << " s";
        largest_db = std::max(largest_db, error_db);
      }
    }
  }
  return static_cast<float>(largest_db);
}

float decay_after(const Recording& recording, double burst_s, float band_hz) {
  constexpr size_t bin_frames = sample_rate_hz / 100;
  const auto bins_of = [&](std::span<const float> channel) {
    return energy_bins_of(band_of_samples(channel.subspan(frame_at(burst_s), frame_at(tail_s)), band_hz), bin_frames);
  };
  std::vector<float> bins = bins_of(recording[0]);
  std::ranges::transform(bins, bins_of(recording[1]), bins.begin(), std::plus());
  return measure_decay(bins, 0.01F).late_s;
}

float largest_decay_error(const Recording& played, const Recording& rendered) {
  float largest = 0;
  for (const double burst_s : burst_times_s) {
    for (const float band_hz : compared_bands_hz) {
      const float wanted_s = decay_after(rendered, burst_s, band_hz);
      EXPECT_THAT(wanted_s, AllOf(testing::Gt(0.5F), testing::Lt(max_decay_s)));
      largest = std::max(largest, std::abs(decay_after(played, burst_s, band_hz) / wanted_s - 1));
    }
  }
  return largest;
}

void expect_no_clicks(const Recording& played, int rate_hz) {
  for (const std::vector<float>& channel : played) {
    // The first half second holds the sine's own start.
    std::vector<float> steady(channel.begin() + rate_hz / 2, channel.end());
    const float worst_db = largest_discontinuity_db(steady, sine_hz / rate_hz);
    EXPECT_LE(measured(fmt::format("largest discontinuity at {} Hz, dB", rate_hz), worst_db), -60);
    steady.erase(steady.begin() + rate_hz);
    EXPECT_GT(largest_discontinuity_db(steady, sine_hz / rate_hz), -60) << "One lost sample must count as a click.";
  }
}

class GodotWalk : public Godot {
 protected:
  /// Plays `sound` from the voice's place. With the name "sample", the sample's own sounds play instead.
  std::future<Recording> play(const std::string& sound, int rate_hz, bool headphones = false) {
    const std::string name = fmt::format("{}-{}-{}", sound, rate_hz, headphones);
    const auto folder = scratch / name;
    copy_folder(game, folder);
    write_file(folder / "override.cfg", fmt::format("[audio]\ndriver/mix_rate={}\n", rate_hz));
    const Json walk = {{"steps", steps_of_walk(project, rate_hz)},
                       {"headphones", headphones},
                       {"test_sound", sound == "sample" ? "" : (scratch / (sound + ".wav")).string()},
                       {"recording", (folder / "recording").string()}};
    write_file(folder / "walk.json", format_json_line(walk));
    return std::async(std::launch::async, [this, folder, rate_hz] {
      const auto frame_rate = std::lround(static_cast<double>(rate_hz) / godot_block_frames);
      run_script("walk", {"--fixed-fps", std::to_string(frame_rate), "--", "res://walk.json"}, folder);
      return read_raw_recording(folder / "recording");
    });
  }

  Recording render(const std::string& sound, const std::string& output = "stereo") {
    Json variant = project;
    if (sound != "sample") {
      variant["sources"] = Json::array({project["sources"][0]});
      variant["sources"][0]["sound"] = "../" + sound + ".wav";
    }
    write_file(project_file, format_json(variant));
    cli_output({"render", project_file, "--seconds", std::to_string(walk_s), "--output", output, "--switch",
                fmt::format("fight@{}", fight_s), "-o", scratch / "render.wav"});
    return read_recording(scratch / "render.wav");
  }

  std::filesystem::path project_file = scratch / "church/church.earshot";
  Json project = walked_project(Json::parse(read_file(demo_project_file())));
};

TEST_F(GodotWalk, TheSampleSoundsLikeTheCommandLinesRender) {
  add_sample();
  copy_folder(game / "church", project_file.parent_path());
  write_file(project_file, format_json(project));
  auto imported = std::async(std::launch::async, [&] { import_files(); });
  cli_output({"bake", project_file});
  imported.get();
  cli_output({"export", project_file, "--target", "game", "-o", game / "acoustics"});
  scratch.write("bursts.wav", wav_bytes(bursts_of_noise(), 1));
  scratch.write("noise.wav", wav_bytes(steady_noise(), 1));
  scratch.write("sine.wav", wav_bytes(steady_sine(), 1));

  // Godot mixes in real time and mostly sleeps, so all of the walks run at once.
  constexpr std::array rates_hz{48'000, 44'100};
  std::map<std::pair<std::string, int>, std::future<Recording>> walks;
  for (const int rate_hz : rates_hz) {
    for (const char* sound : {"noise", "bursts", "sine"}) walks[{sound, rate_hz}] = play(sound, rate_hz);
    walks[{"sample", rate_hz}] = play("sample", rate_hz, rate_hz == rates_hz[1]);
  }
  const Recording noise = render("noise");
  const Recording bursts = render("bursts");
  // Without this difference, the comparison could not tell whether the game state reached the library.
  EXPECT_GT(decay_after(bursts, burst_times_s[0], 707), 1.2F * decay_after(bursts, burst_times_s[1], 707));

  for (const int rate_hz : rates_hz) {
    SCOPED_TRACE(rate_hz);
    const auto played = [&](const char* sound, const Recording& rendered) {
      return aligned_to(rendered, walks[{sound, rate_hz}].get(), rate_hz);
    };
    const auto at_rate = [&](const char* figure) { return fmt::format("largest {} at {} Hz", figure, rate_hz); };
    const Recording sample = render("sample", rate_hz == rates_hz[1] ? "binaural" : "stereo");
    measured(at_rate("level error of noise in dB"), largest_level_error_db(played("noise", noise), noise, 1));
    // The voice and the helicopter have tones, whose level in a reverb depends on milliseconds of pre-delay. The two
    // programs sample the walk at different moments, so these sounds are compared over longer stretches.
    measured(at_rate("level error of the sample in dB"), largest_level_error_db(played("sample", sample), sample, 4));
    EXPECT_LE(measured(at_rate("decay error"), largest_decay_error(played("bursts", bursts), bursts)), 0.1F);
    expect_no_clicks(walks[{"sine", rate_hz}].get(), rate_hz);
  }
}

}  // namespace
}  // namespace earshot
