#include "core/signal/files/sound_file.h"
#include "tests/app/cli/cli_test.h"
#include "tests/support/mixing_desk.h"

namespace earshot {
namespace {

class DoorsCli : public Cli {
 protected:
  [[nodiscard]] Json across(const Arguments& options = {}) const {
    Arguments arguments{"query", project, "--source", "4,1,2", "--listener", "-3,1.6,2", "--category", "physical"};
    arguments.insert(arguments.end(), options.begin(), options.end());
    return cli_json(arguments);
  }

  [[nodiscard]] Channels render_of(const std::vector<float>& samples, const std::string& seconds,
                                   const std::string& part) const {
    SoundWriter writer(folder / "in.wav", 1, SoundFormat::float_wav);
    writer.write(samples);
    writer.commit();
    cli_output({"render", project, "-o", folder / "out.wav", "--seconds", seconds, "--only", part});
    const Sound sound = read_sound(folder / "out.wav");
    return {channel_of(sound, 0), channel_of(sound, 1)};
  }

  [[nodiscard]] Json door_findings() const {
    return Json::parse(cli({"check", project, "--only", "door", "--json"}).output)["findings"];
  }
};

TEST_F(DoorsCli, ADoorWithAMaterialHasItsLossInEachBand) {
  EXPECT_THAT(cli_refusal({"add-door", project, "--near", "0.3,0,0", "--material", "oaken"}),
              HasSubstr("no built-in or custom material \"oaken\""));
  cli_output({"add-door", project, "--near", "0.3,0,0", "--name", "vestry", "--material", "wood_door"});
  EXPECT_THAT(across({"--door", "vestry=0"})["doors"]["loss_bands_db"].get<std::vector<float>>(),
              testing::Pointwise(testing::FloatNear(0.6F), {30, 31, 41}));
}

TEST_F(DoorsCli, ADoorShutsDryAndWetAndLeavesTheBakeCurrent) {
  cli_output({"bake", project, "--quality", "draft"});
  const Json open = across();
  EXPECT_NEAR(open["path"]["length_m"], std::hypot(std::hypot(4, 1.4) + std::hypot(3, 1.4), 0.6), 0.1);
  EXPECT_THAT(cli_output({"add-door", project, "--near", "0.3,0,0", "--name", "vestry"}), HasSubstr("1.2 × 2.1"));
  EXPECT_EQ(across(), open);
  const Json shut = across({"--door", "vestry=0"});
  for (const char* level : {"dry_db", "wet_db"})
    EXPECT_NEAR(shut["mix"][level], open["mix"][level].get<float>() - 25, 0.01);
  EXPECT_EQ(shut["mix"]["lowpass_hz"], 1000);
  EXPECT_THAT(across({"--door", "vestry=0", "--explain"}).dump(), HasSubstr("vestry"));

  add_keys(
      R"({"doors": [{"name": "vestry", "center": [0, 1, 0], "size": [1.2, 2], "yaw_deg": 90, "closed_db": -10, "state": "night"}]})");
  EXPECT_EQ(across()["doors"]["loss_db"], 0);
  EXPECT_NEAR(across({"--state", "night"})["doors"]["loss_db"], 10, 0.01);
  EXPECT_EQ(bake_info()["state"], "current");
  EXPECT_THAT(cli_refusal({"info", project, "--door", "porch=0"}), AllOf(HasSubstr("porch"), HasSubstr("vestry")));
  EXPECT_THAT(cli_refusal({"info", project, "--door", "vestry=2"}), HasSubstr("from 0 to 1"));
  EXPECT_THAT(cli_refusal({"add-door", project, "--near", "-3,0,0"}), HasSubstr("no opening"));
}

TEST_F(DoorsCli, ALeafIsFlaggedAndLeftOutAndOnlyThatMakesTheBakeStale) {
  folder.write("two rooms.obj", two_rooms().solid({{-0.03F, 0, -0.6F}, {0.03F, 2.1F, 0.6F}}).to_obj());
  cli_output({"bake", project, "--quality", "draft"});
  EXPECT_EQ(across()["status"], "unreachable");
  EXPECT_EQ(across()["path"]["found"], false);
  EXPECT_THAT(cli({"add-door", project, "--near", "-0.03,1,0.2"}).errors, HasSubstr("--leave-leaf-out"));
  EXPECT_EQ(bake_info()["state"], "current");
  const Json findings = door_findings();
  ASSERT_EQ(findings.size(), 1);
  EXPECT_EQ(findings[0]["severity"], "error");
  EXPECT_NEAR(findings[0]["position"][0], 0, 0.05);

  cli_output({"check", project, "--only", "door", "--fix", "door"});
  EXPECT_THAT(door_findings(), testing::IsEmpty());
  EXPECT_EQ(bake_info()["state"], "stale");
  cli_output({"bake", project, "--quality", "draft"});
  EXPECT_GT(across()["acoustics"]["initial_db"], -20);
  edit([](Project& moved) { moved.doors[0].doorway.center.z += 0.02F; });
  EXPECT_EQ(bake_info()["state"], "current");
}

TEST_F(DoorsCli, ADoorThatDoesNotFillItsOpeningIsFlaggedAndFitted) {
  add_keys(R"({"doors": [{"center": [0, 1, -0.4], "size": [0.3, 2], "yaw_deg": 90}]})");
  ASSERT_EQ(door_findings().size(), 1);
  EXPECT_THAT(door_findings()[0]["message"].get<std::string>(), HasSubstr("does not fill"));
  cli_output({"check", project, "--only", "door", "--fix", "door"});
  EXPECT_THAT(door_findings(), testing::IsEmpty());
}

TEST_F(DoorsCli, ClosingIsMonotonicAndMakesNoClick) {
  std::vector<float> tone = sine(440, 6, 0.5F);
  for (size_t frame = 0; frame < 4800; ++frame) tone[frame] *= eased(static_cast<float>(frame) / 4800);
  add_keys(R"({"listeners": [{"position": [-3, 1.6, 2]}],
    "sources": [{"position": [4, 1, 2], "sound": "in.wav", "category": "physical"}],
    "doors": [{"center": [0, 1.05, 0], "size": [1.2, 2.1], "yaw_deg": 90, "cycle_s": 4}]})");
  const Channels slow = render_of(tone, "2.1", "dry");
  for (int tenth = 2; tenth < 20; ++tenth) {
    EXPECT_LT(energy_db(slow, 0.1 * tenth, 0.1 * tenth + 0.1), energy_db(slow, 0.1 * tenth - 0.1, 0.1 * tenth));
  }
  edit([](Project& slammed) { slammed.doors[0].cycle_s = 0.2F; });
  EXPECT_LT(
      measured("worst step of a sine through a slamming door, dB", worst_step_db(render_of(tone, "2", "dry"), 440)),
      -60);
}

TEST_F(DoorsCli, ACategorySendsToTheEchoesBeforeAnyBake) {
  add_keys(R"({"listeners": [{"position": [-4, 1.6, 0], "yaw_deg": 45}],
    "categories": {"gun": {"curves": [{"input": "distance", "output": "echo_db", "points": [[0, 0]]}]}},
    "sources": [{"position": [-4, 1.6, -1], "sound": "in.wav", "category": "gun", "loop": false}]})");
  const Channels heard = render_of({1}, "0.1", "echo");
  // The nearest wall is 2 m to the left.
  EXPECT_GT(energy_db(heard, 4.0 / 343 - 0.001, 4.0 / 343 + 0.001), -12);
  EXPECT_LT(energy_db(heard, 0, 0.011), -100);
  add_keys(R"({"echoes": {"loud": {"delay_s": [[0, 0.05]]}}})");
  EXPECT_LT(energy_db(render_of({1}, "0.1", "echo"), 0, 0.049), -100);
  for (const char* field : {"diversion", "door-loss"}) {
    cli_output({"heatmap", project, "--field", field, "-o", folder / "map.png"});
  }
}

}  // namespace
}  // namespace earshot
