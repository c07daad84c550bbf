#include "core/runtime/api/earshot.h"
#include "core/signal/files/sound_file.h"
#include "tests/core/export/tuned_project.h"
#include "tests/engines/wwise/middleware_test.h"

namespace earshot {
namespace {

class FmodScript : public MiddlewareTest {
 protected:
  void SetUp() override {
    if (!has_program("node")) GTEST_SKIP() << "Node.js is not installed";
  }

  /// Exports the project as it is now, and returns the step that runs its script.
  std::string script(const std::string& name) {
    export_into(name, ExportTarget::fmod);
    return folder / name;
  }

  /// Returns what the mock Studio holds after each step.
  static Json run_in_studio(Arguments steps) {
    steps.insert(steps.begin(), source_file("tests/engines/wwise/run_in_mock_studio.js"));
    return Json::parse(shell_output(R"(node "$@")", steps));
  }

  /// Returns the sum of the curves on an effect or bus that `parameter` drives, at `x`.
  static float automated(const Json& owner, const std::string& parameter, float x) {
    float sum = 0;
    for (const Json& curve : owner["curves"]) {
      std::vector<CurvePoint> points;
      for (const Json& point : curve["points"]) points.push_back({point[0], point[1]});
      if (curve["parameter"] == parameter) sum += value_at(points, x);
    }
    return sum;
  }

  /// Returns the effects of an event that `parameter` drives.
  static std::vector<Json> driven_by(const Json& event, const std::string& parameter) {
    std::vector<Json> effects;
    std::ranges::copy_if(event["effects"], std::back_inserter(effects), [&](const Json& effect) {
      return std::ranges::any_of(effect["curves"], [&](const Json& curve) { return curve["parameter"] == parameter; });
    });
    return effects;
  }

  static std::vector<std::string> chain_of(const Json& event) {
    std::vector<std::string> types;
    for (const Json& effect : event["effects"]) types.push_back(effect["entity"]);
    return types;
  }
};

TEST_F(FmodScript, TheEventsAndReturnsGiveTheRuntimesDryAndWetLevels) {
  for (const size_t name : {7, 8, 9, 15}) project.tuning.categories[awkward_names[name]] = {};
  const std::string first = script("first");
  const Json after = run_in_studio({first, first});
  EXPECT_EQ(after[0]["menu"], R"(Earshot\Apply level)");
  EXPECT_EQ(after[1]["project"], after[0]["project"]);
  EXPECT_EQ(after[1]["message"], "Earshot created 0 parameters, returns and events.");
  const Json& made = after[0]["project"];
  EXPECT_THAT(made["events"].at("Earshot_" + to_identifier(awkward_names[9]))["note"].get<std::string>(),
              HasSubstr(awkward_names[9]));
  const Json& event = made["events"]["Earshot"];
  EXPECT_THAT(chain_of(event),
              testing::ElementsAre("MixerBusFader", "HighpassSimpleEffect", "LowpassSimpleEffect", "MixerSend",
                                   "MixerSend", "GainEffect", "LowpassSimpleEffect", "SpatialiserEffect"));

  EarshotResult result{};
  result.acoustics.distance_m = 4;
  result.mix.dry_db = -41;
  result.mix.wet_db = -25;
  result.sends[0].gain = db_to_gain(-25);
  const EarshotFmod values = earshot_to_fmod(&result);
  const float volume_db = 20 * std::log10(values.volume);
  EXPECT_NEAR(volume_db + automated(event["effects"][5], "EarshotDryLevel", values.dry_level), -41, 0.1);
  EXPECT_NEAR(volume_db + 20 * std::log10(values.wet_level), -25, 0.001);
  const Json& send = event["effects"][3];
  EXPECT_NEAR(volume_db + automated(send, "EarshotSend_small_indoor_1", values.send_levels[0]), -25, 0.1);
  EXPECT_NEAR(automated(event["effects"][6], "EarshotLowpass", 1234), 1234, 1);

  const Json& reverb = made["returns"].at(send["to"].get<std::string>())["effects"][1];
  const auto peak_db = [&](const char* subfolder) {
    const Sound sound = read_sound(folder / "first" / subfolder / "Earshot_small_indoor_1.wav");
    return 20 * std::log10(std::ranges::max(sound.samples));
  };
  EXPECT_NEAR(peak_db("reverbs-normalised") + reverb["wetLevel"].get<float>(), peak_db("reverbs"), 0.001);
  EXPECT_EQ(reverb["dryLevel"], -80);
  EXPECT_NEAR(automated(driven_by(made["events"]["Earshot_steps"], "EarshotDistance").at(0), "EarshotDistance", 100),
              -12, 0.01);
}

TEST_F(FmodScript, RunningAgainBringsTheDesignsChangesAndKeepsADesignersWork) {
  steps().push_back({CurveInput::wetness, CurveOutput::highpass_hz, {{0, 20}, {10, 200}}});
  const std::string first = script("first");
  const std::string edit = R"(edit:
    var effects = named("Earshot_steps").masterTrack.mixerGroup.effectChain;
    effects.addEffect("CompressorEffect");
    effects.effects.forEach((effect) => effect.automators.forEach((automator) => {
      var curve = automator.automationCurves[0];
      if (curve.parameter.presetName === "EarshotOcclusion") curve.automationPoints[0].value = 9000;
    }));
    named("Earshot_steps").note += "\nAsk Kim.";
    studio.project.deleteObject(named("Earshot").masterTrack.mixerGroup.effectChain.effects[1]);
    named("Earshot_small_indoor_1").effectChain.effects[1].wetLevel -= 2;
    named("Earshot_small_indoor_2").effectChain.effects[1].referenceableData = { id: "mine" };
    studio.project.create("MixerReturn").name = "Earshot_small_indoor_3";)";
  steps().pop_back();
  for (Curve& curve : steps()) curve.points.back().y *= 2;
  steps().push_back({CurveInput::diversion, CurveOutput::wet_db, {{0, 0}, {1, -6}}});
  reverbs() = {{.decay_s = 0.1F}, {.decay_s = 0.3F}, {.decay_s = 0.5F}};
  const std::string second = script("second");
  const std::string incomplete = script("incomplete");
  std::filesystem::remove(folder / "incomplete/reverbs-normalised/Earshot_small_indoor_2.wav");

  const Json after = run_in_studio({first, edit, incomplete, second, second});
  EXPECT_THAT(after[2]["message"].get<std::string>(), HasSubstr("Earshot_small_indoor_2.wav does not exist"));
  EXPECT_EQ(after[2]["project"], after[1]["project"]);
  EXPECT_EQ(after[4]["project"], after[3]["project"]);
  EXPECT_THAT(after[3]["message"].get<std::string>(),
              testing::ContainsRegex("Kept.*Earshot_steps: occlusion to lowpass"));
  const Json& made = after[3]["project"];
  const Json& event = made["events"]["Earshot_steps"];
  EXPECT_EQ(automated(driven_by(event, "EarshotDistance").at(0), "EarshotDistance", 300), -40);
  EXPECT_EQ(automated(driven_by(event, "EarshotOcclusion").at(0), "EarshotOcclusion", 0), 9000);
  EXPECT_EQ(driven_by(event, "EarshotDiversion").size(), 3);
  EXPECT_THAT(chain_of(event),
              testing::ElementsAre("MixerBusFader", "GainEffect", "LowpassSimpleEffect", "HighpassSimpleEffect",
                                   "LowpassSimpleEffect", "MixerSend", "MixerSend", "MixerSend", "GainEffect",
                                   "LowpassSimpleEffect", "SpatialiserEffect", "CompressorEffect"));
  EXPECT_THAT(event["note"].get<std::string>(), HasSubstr("Ask Kim."));
  EXPECT_THAT(chain_of(made["events"]["Earshot"]), testing::Not(testing::Contains("HighpassSimpleEffect")));

  const Json fresh = run_in_studio({second})[0]["project"]["returns"]["Earshot_small_indoor_1"]["effects"][1];
  const Json& trimmed_reverb = made["returns"]["Earshot_small_indoor_1"]["effects"][1];
  EXPECT_EQ(trimmed_reverb["response"]["bytes"], fresh["response"]["bytes"]);
  EXPECT_EQ(trimmed_reverb["wetLevel"], fresh["wetLevel"].get<float>() - 2);
  EXPECT_EQ(made["returns"]["Earshot_small_indoor_2"]["effects"][1]["response"]["id"], "mine");
  EXPECT_THAT(chain_of(made["returns"]["Earshot_small_indoor_3"]), testing::ElementsAre("MixerBusFader"));
}

}  // namespace
}  // namespace earshot
