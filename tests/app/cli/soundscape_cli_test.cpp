#include <fmt/format.h>

#include <pugixml.hpp>

#include "core/signal/files/sound_file.h"
#include "tests/app/cli/cli_test.h"
#include "tests/support/mixing_desk.h"

namespace earshot {
namespace {

class SoundscapeCli : public Cli {
 protected:
  void write_tone(int channels) const {
    const std::vector<float> tone = sine(500, 1, 0.25F);
    std::vector<float> samples(channels * tone.size());
    for (size_t sample = 0; sample < samples.size(); ++sample) samples[sample] = tone[sample / channels];
    write_file(folder / "tone.wav", wav_bytes(samples, channels));
    add_keys(R"({"cues": {"tone": {"layers": [{"files": ["tone.wav"]}]}}})");
  }

  [[nodiscard]] Channels rendered(const Argument& file, Arguments options) const {
    options.insert(options.begin(), {"render", file, "-o", folder / "out.wav"});
    cli_output(options);
    const Sound sound = read_sound(folder / "out.wav");
    return {channel_of(sound, 0), channel_of(sound, 1)};
  }

  [[nodiscard]] static Project reloaded(const std::filesystem::path& file) {
    Warnings warnings;
    const Project loaded = load_project(file, warnings);
    EXPECT_THAT(warnings, testing::IsEmpty());
    return loaded;
  }
};

TEST_F(SoundscapeCli, RainSwellsTowardTheDoorway) {
  folder.write("two rooms.obj", hut_at({-8, 0, -3}).ground(8).to_obj());
  write_tone(2);
  add_keys(R"({"listeners": [{"path": {"points": [[-7, 1.6, 0], [5, 1.6, 0]], "speed_m_s": 3}, "position": [0, 0, 0]}],
               "soundscape": {"beds": [{"cue": "tone"}]}})");
  cli_output({"bake", project, "--quality", "draft"});
  const Channels heard = rendered(project, {"--seconds", "4"});
  const auto level_at = [&](double x) { return sine_level_db(heard, (x + 7) / 3 - 0.05, (x + 7) / 3 + 0.05); };
  EXPECT_GT(level_at(-0.5), level_at(-6) + 2);
  EXPECT_GT(level_at(4), level_at(-0.5) + 2);
  EXPECT_NEAR(level_at(4), -12 - 9, 3);
}

TEST_F(SoundscapeCli, ImportedPeopleAreHeardFromTheirSideAndLoggedEventsOnTime) {
  write_tone(1);
  add_keys(
      R"({"listeners": [{"position": [-1, 1.5, 0]}], "sound_materials": {"wood": {"impacts": [{"layer": "object", "cues": ["tone"]}]}},
               "soundscape": {"crowd_rules": {"talking": {"mixed": ["tone"]}, "whole_db": -120}}})");
  cli_output(
      {"import", project,
       folder.write("log.csv", "Time_s;Event;Object;X;Y;Z;Mass kg;Speed m s\n1,5;Body fall;wood;-1;1,5;-2;80;6\n")});
  const Channels fall = rendered(project, {"--seconds", "2"});
  EXPECT_LT(energy_db(fall, 0, 1.48), -100);
  EXPECT_NEAR(sine_level_db(fall, 1.6, 2), -12 - 6, 0.2);

  EXPECT_EQ(cli_output(
                {"import", project, folder.write("fans.csv", "x,y,z,group,queueing\n-5,0,0.1,women,no\n-5,0,0.1,,\n")}),
            "2 people are added as the crowd \"fans\"\n");
  const Channels fans = rendered(project, {"--seconds", "1"});
  EXPECT_NEAR(sine_level_db(fans, 0.2, 1), -12 - 12 + 3 - 12, 0.3);
  EXPECT_GT(energy_of(fans[0]), 50 * energy_of(fans[1]));
}

TEST_F(SoundscapeCli, ABadRowIsNamedAndChangesNothing) {
  const std::string before = read_file(project);
  for (const auto& [text, cause] :
       {std::pair("object,surface,small\nwood,,a\n,,b\n", "line 3, column object"),
        {"object,surface,small,event\nwood,,a,bounce\n", "line 2, column event: expected impact"},
        {"object,surface,small\nwood,,a\nwood,,b\n", "line 3, column object"},
        {"time_s,event,object,x,y,z,speed_m_s\n1,impact,wood,0,0,0,3\n2,bend,wood,0,0,0,3\n", "line 3, column force_n"},
        {"x,y,z,happiness\n0,0,0,1\n\n0,0,0,7\n", "line 4, column happiness"},
        {"x,y,z,group\n0,0,0,dogs\n", "line 2, column group"},
        {"x,z\n0,0\n", "lacks the column y"}}) {
    EXPECT_THAT(cli_refusal({"import", project, folder.write("bad.csv", text)}),
                AllOf(HasSubstr("bad.csv"), HasSubstr(cause)));
  }
  EXPECT_EQ(read_file(project), before);
}

TEST_F(SoundscapeCli, TheMatrixComesBackFromCsvAndGoesToTheGameAsJsonAndXml) {
  const std::string warehouse = path_to_utf8(resource_file("projects/warehouse/warehouse.earshot"));
  cli_output({"export", warehouse, "--target", "csv", "-o", folder / "csv"});
  cli_output({"import", project, folder / "csv/impacts.csv"});
  SoundMaterials expected = reloaded(warehouse).tuning.sound_materials;
  for (auto& [name, material] : expected) material.matches.clear();
  EXPECT_EQ(reloaded(project).tuning.sound_materials, expected);

  edit([](Project& renamed) { renamed.tuning.sound_materials["<a & \"b\">"].matches = {"]]>"}; });
  cli_output({"export", project, "--target", "soundscape", "-o", folder / "game"});
  pugi::xml_document xml;
  ASSERT_TRUE(xml.load_file((folder / "game/impacts.xml").c_str()));
  const pugi::xml_node first = xml.child("impacts").child("sound_materials").first_child();
  EXPECT_STREQ(first.attribute("name").value(), "<a & \"b\">");
  EXPECT_STREQ(first.child("matches").first_child().attribute("value").value(), "]]>");
  EXPECT_EQ(xml.child("impacts").child("rules").attribute("large_j").as_int(), 200);
  EXPECT_EQ(Json::parse(read_file(folder / "game/impacts.json"))["sound_materials"].size(), expected.size() + 1);
}

TEST_F(SoundscapeCli, TheDemosSurviveASaveAndASeedRepeatsThem) {
  for (const std::string name : {"warehouse", "station"}) {
    const std::filesystem::path file = absolute_file(resource_file(fmt::format("projects/{0}/{0}.earshot", name)));
    EXPECT_EQ(format_project(reloaded(file), file), read_file(file));
    const Channels first = rendered(file, {"--seconds", "4"});
    EXPECT_GT(sine_level_db(first, 2, 4), -60) << name;
    EXPECT_EQ(rendered(file, {"--seconds", "4"}), first);
    EXPECT_EQ(rendered(file, {"--seconds", "4", "--seed", "2"}) == first, name == "warehouse");
    EXPECT_EQ(Json::parse(cli_output(
                  {"check", file, "--only", "sounds", "--only", "door", "--only", "materials", "--json"}))["findings"],
              Json::array());
  }
}

}  // namespace
}  // namespace earshot
