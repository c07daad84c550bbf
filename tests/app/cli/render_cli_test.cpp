#include <fmt/format.h>

#include "core/signal/files/sound_file.h"
#include "tests/app/cli/cli_test.h"
#include "tests/support/mixing_desk.h"

namespace earshot {
namespace {

class Render : public Cli {
 protected:
  void write_sound(const std::string& name, const std::vector<float>& samples) const {
    SoundWriter writer(folder / name, 1, SoundFormat::float_wav);
    writer.write(samples);
    writer.commit();
  }

  [[nodiscard]] Channels render(const Arguments& options) const {
    Arguments arguments{"render", project, "-o", folder / "out.wav"};
    arguments.insert(arguments.end(), options.begin(), options.end());
    cli_output(arguments);
    const Sound sound = read_sound(folder / "out.wav");
    EXPECT_EQ(sound.rate_hz, 48'000);
    Channels channels(sound.channels);
    for (int channel = 0; channel < sound.channels; ++channel) channels[channel] = channel_of(sound, channel);
    return channels;
  }

  void bake_draft() const { cli_output({"bake", project, "--quality", "draft"}); }
};

TEST_F(Render, EveryOutputPlaysWhatQuerySaysFromTheDoorway) {
  write_sound("click.wav", {1});
  add_keys(R"({"listeners": [{"position": [-3, 1.6, 2], "yaw_deg": -90}],
    "categories": {"hall": {"curves": [{"input": "distance", "output": "predelay_s", "points": [[0, 0.06]]}]}},
    "sources": [{"position": [4, 1, 2], "sound": "click.wav", "category": "hall", "loop": false}]})");
  bake_draft();
  const Json mix =
      cli_json({"query", project, "--source", "4,1,2", "--listener", "-3,1.6,2", "--category", "hall"})["mix"];
  for (const auto& [output, channels] : {std::pair("stereo", 2), {"binaural", 2}, {"5.1", 6}, {"7.1.4", 12}}) {
    const Channels dry = render({"--seconds", "0.2", "--only", "dry", "--output", output});
    ASSERT_EQ(dry.size(), channels);
    EXPECT_EQ(dry[0].size(), 9600);
    EXPECT_NEAR(gain_db_at(dry, 700), mix["dry_db"], 0.5) << output;
    // The source is straight ahead, and the doorway to the left of that.
    EXPECT_GT(energy_of(dry[0]), 2 * energy_of(dry[1])) << output;
    const Channels wet = render({"--seconds", "0.3", "--only", "wet", "--output", output});
    EXPECT_LT(energy_db(wet, 0, 0.059), -110) << output;
    Channels mids;
    for (const std::vector<float>& channel : wet) mids.push_back(octave_of(channel, band_centres_hz[Band::mid], 2));
    const float share_db = energy_to_db((crossovers_hz[1] - crossovers_hz[0]) / (sample_rate_hz / 2.0));
    EXPECT_NEAR(energy_db(mids, 0.06, 0.26) - share_db, mix["wet_db"], 0.5) << output;
  }
}

TEST_F(Render, ASineWalksThroughADoorwayVolumesAndSnapshotsWithoutAStep) {
  // The tone fades in, because an abrupt onset would ring in the reverb.
  std::vector<float> tone = sine(440, 12, 0.5F);
  for (size_t frame = 0; frame < 4800; ++frame) tone[frame] *= eased(static_cast<float>(frame) / 4800);
  write_sound("sine.wav", tone);
  add_keys(R"({"listeners": [{"position": [-3, 1.6, 2], "yaw_deg": -90}],
    "sources": [{"sound": "sine.wav", "bus": "tone", "path": {"points": [[4, 1, 2], [1, 1, 0], [-1, 1, 0], [-4, 1, -2]], "speed_m_s": 2}}],
    "volumes": [{"center": [-3, 1, -2], "size": [3, 4, 3], "fade_m": 0, "applies_to": "source", "decay_s": 2.5, "wet_db": 6, "dry_db": -9, "reverb_set": "twelve-bus"}],
    "buses": {"tone": {}}, "states": {"hush": {"fade_s": 0}}, "snapshots": {"hush": {"state": "hush", "gains_db": {"tone": -20}}}})");
  bake_draft();
  for (const char* output : {"stereo", "binaural", "7.1.4"}) {
    const Channels heard = render({"--seconds", "10", "--output", output, "--switch", "hush@3", "--switch", "hush@4"});
    EXPECT_LT(measured(fmt::format("worst step of a walking sine on {}, dB", output), worst_step_db(heard, 440)), -60);
  }
  const Channels plain = render({"--seconds", "5", "--only", "dry"});
  const Channels hushed = render({"--seconds", "5", "--only", "dry", "--switch", "hush@3", "--switch", "hush@4"});
  for (const auto& [from_s, change_db] : {std::pair(2.5, 0), {3.5, -20}, {4.5, 0}}) {
    EXPECT_NEAR(energy_db(hushed, from_s, from_s + 0.4) - energy_db(plain, from_s, from_s + 0.4), change_db, 0.1);
  }
}

TEST_F(Render, ReverbSetsAreChosenPerProjectAndPerVolume) {
  write_sound("click.wav", {1});
  add_keys(
      R"({"listeners": [{"position": [-3, 1.6, 2]}], "sources": [{"position": [-3, 1, -2], "sound": "click.wav", "loop": false}],
    "reverb_sets": {"booth": {"indoor": [{"decay_s": 0.2}]}, "cave": {"indoor": [{"decay_s": 2}]}}, "mixer": {"reverb_set": "booth"},
    "states": {"flooded": {}}, "volumes": [{"center": [-3, 1, 2], "size": [2, 4, 2], "state": "flooded", "reverb_set": "cave"}]})");
  bake_draft();
  EXPECT_NEAR(t20_of(render({"--seconds", "0.5", "--only", "wet"})), 0.2, 0.02);
  EXPECT_NEAR(t20_of(render({"--seconds", "2", "--only", "wet", "--state", "flooded"})), 2, 0.2);
  EXPECT_THAT(cli_output({"query", project, "--source", "-3,1,-2", "--listener", "-3,1.6,2", "--state", "flooded",
                          "--explain"}),
              AllOf(HasSubstr("cave indoor 2 s at"), HasSubstr("does not reach")));
}

TEST_F(Render, ItIsLimitedUnlessAskedNotToAndIsTheSameEveryTime) {
  write_sound("a.wav", sine(300, 0.05));
  write_sound("b.wav", sine(500, 0.05));
  add_keys(R"({"listeners": [{"position": [-3, 1.6, 2]}], "mixer": {"ceiling_db": -3},
    "cues": {"hit": {"layers": [{"files": ["a.wav", "b.wav"]}], "random_pitch_semitones": 3}},
    "sources": [{"position": [-3, 1.6, 1], "cue": "hit", "gain_db": 12, "loop": false, "repeat_s": 0.1}]})");
  const Arguments options{"--seconds", "1", "--mode", "off"};
  const Channels limited = render(options);
  EXPECT_NEAR(std::ranges::max(limited[0]), db_to_gain(-3), 0.01);
  EXPECT_GT(energy_db(limited, 0.9, 1), 20);
  EXPECT_EQ(render(options), limited);
  EXPECT_GT(std::ranges::max(render({"--seconds", "1", "--mode", "off", "--no-limiter"})[0]), 2);
}

TEST_F(Render, CalibrateWritesTheResponseAndItsFigures) {
  Noise noise(4);
  std::vector<float> samples(24'000);
  for (size_t frame = 480; frame < samples.size(); ++frame)
    samples[frame] = 0.1F * noise.white() * db_to_gain(-static_cast<float>(frame) / 400);
  write_sound("room.wav", samples);
  const Json figures = cli_json({"calibrate", folder / "room.wav", "--decay", "1.5", "-o", folder / "hall.wav"});
  EXPECT_NEAR(figures["before"]["decay_s"], 0.5, 0.08);
  const Sound written = read_sound(folder / "hall.wav");
  EXPECT_NEAR(t20_of(deinterleave(written.samples, 2)), 1.5, 0.08);
  EXPECT_NEAR(figures["after"]["decay_s"], 1.5, 0.03);
  EXPECT_THAT(cli_refusal({"calibrate", folder / "room.wav", "--decay", "1", "-o", folder / "room.wav"}),
              HasSubstr("is the recording itself"));
}

TEST_F(Render, BadMixesAreRefusedWithTheirPlace) {
  const std::string good = read_file(project);
  for (const auto& [keys, cause] : std::initializer_list<std::pair<const char*, const char*>>{
           {R"({"buses": {"master": {"parent": "b"}}})", "buses.master.parent: the master has none"},
           {R"({"buses": {"": {}}})", "buses: each entry needs a name"},
           {R"({"cues": {"hit": {"layers": [{"role": "near"}]}}})", "cues.hit.layers[0].role: expected always, close"},
           {R"({"cues": {"hit": {"max_playbacks": 1.5}}})", "cues.hit.max_playbacks: expected a whole number"},
           {R"({"reverb_sets": {"s": {"indoor": [{"decay_s": 2}, {"decay_s": 1}]}}})",
            "reverb_sets.s.indoor: each slot must have a longer decay"},
           {R"({"reverb_sets": {"s": {"indoor": []}}})", "at least one indoor slot"},
           {R"({"mixer": {"max_voices": 0}})", "mixer.max_voices: expected a number from 1"}}) {
    add_keys(keys);
    EXPECT_THAT(cli_refusal({"info", project}), AllOf(HasSubstr("rooms.earshot"), HasSubstr(cause)));
    write_file(project, good);
  }
  add_keys(R"({"sources": [{"position": [0, 1, 0], "cue": "lost", "bus": "gone"}], "mixer": {"reverb_set": "odd"},
    "buses": {"a": {"parent": "b"}, "b": {"parent": "a"}}})");
  const Arguments command{"render", project, "--seconds", "0.1", "-o", folder / "out.wav"};
  EXPECT_THAT(cli(command).errors, AllOf(HasSubstr("\"a\" is in a loop"), HasSubstr("no cue \"lost\""),
                                         HasSubstr("no bus \"gone\""), HasSubstr("no reverb set \"odd\"")));
  for (const auto& [flag, value, cause] : {std::tuple("--switch", "fight", "such as fight@2.5"),
                                           {"--switch", "fight@1", "no state \"fight\""},
                                           {"--output", "quad", "stereo, binaural, 5.1 or 7.1.4"},
                                           {"--hrtf", "a.sofa", "needs --output binaural"}}) {
    Arguments arguments = command;
    arguments.insert(arguments.end(), {flag, value});
    EXPECT_THAT(cli_refusal(arguments), HasSubstr(cause));
  }
}

TEST_F(Render, AllOfTheMixSurvivesASave) {
  Project full;
  edit([&](Project& value) {
    const UnknownKeys later = format_json_line({{"later", 1}});
    value.tuning.cues["shot"] = {
        {{LayerRole::far, {value.meshes[0].file}, -2, later}}, 1, 2, 3, 4, 5, 6, "guns", 7, 8, 9, 10, true, later};
    value.tuning.buses = {{"guns", {"world", -3, true, {"world", -4, -30, 0.2F, 0.3F, later}, later}}, {"world", {}}};
    value.tuning.snapshots["calm"] = {"peace", {{"guns", -8}}, later};
    value.tuning.reverb_sets["own"].rows[0] = {{0.7F, value.meshes[0].file, true, later}};
    value.tuning.reverb_sets["own"].split_early = true;
    value.mixer = {"own", 12, 3, -70, -2, later};
    value.listeners.at(0).camera = Vec3(1, 2, 3);
    value.sources = {{.cue = "shot",
                      .bus = "world",
                      .priority = 2,
                      .repeat_s = 3,
                      .travel_delay = true,
                      .cone = Cone{1, 2, 3, 4, -5, 600, later},
                      .id = "s"}};
    full = value;
  });
  Warnings warnings;
  const Project loaded = load_project(project, warnings);
  EXPECT_EQ(warnings.size(), 8);
  EXPECT_TRUE(loaded == full);
}

}  // namespace
}  // namespace earshot
