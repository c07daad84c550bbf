#include <valijson/adapters/nlohmann_json_adapter.hpp>
#include <valijson/schema_parser.hpp>
#include <valijson/validator.hpp>

#include "core/audition/render_data.h"
#include "core/project/library.h"
#include "core/runtime/design_json/design_file.h"
#include "core/runtime/format/bake_format.h"
#include "core/signal/files/sound_file.h"
#include "tests/app/cli/cli_test.h"
#include "tests/core/export/tuned_project.h"
#include "tests/support/mixing_desk.h"
#include "tests/support/regex.h"

namespace earshot {
namespace {

class ExportCli : public Cli {
 protected:
  [[nodiscard]] ChildResult export_to(const std::string& target, const Arguments& more = {}) const {
    Arguments arguments{"export", project, "--target", target, "-o", folder / target};
    arguments.insert(arguments.end(), more.begin(), more.end());
    return cli(arguments);
  }

  [[nodiscard]] Project stored() const {
    Warnings warnings;
    return load_project(project, warnings);
  }
};

bool fits_schema(const nlohmann::json& document, const nlohmann::json& schema_json) {
  valijson::Schema schema;
  valijson::SchemaParser().populateSchema(valijson::adapters::NlohmannJsonAdapter(schema_json), schema);
  return valijson::Validator().validate(schema, valijson::adapters::NlohmannJsonAdapter(document), nullptr);
}

TEST_F(ExportCli, TheDesignIsWholeAndFitsItsSchema) {
  edit(tune_thoroughly);
  add_keys(R"({"cues": {"shot": {"layers": [{"files": ["a.wav"]}]}}, "buses": {"guns": {"ducking": {"by": "master"}}},
               "echoes": {"quiet": {"level_db": [[0, -3]]}}, "mixer": {"max_voices": 40, "reverb_set": "twelve-bus"}})");
  EXPECT_THAT(export_to("json").errors, HasSubstr("not baked"));
  const std::string bytes = read_file(folder / "json/design.json");
  DesignData expected = design_data_of(stored());
  expected.reverb_sets["twelve-bus"] = built_in_reverb_sets().at("twelve-bus");
  EXPECT_EQ(parse_design(bytes, "design").data, expected);
  auto design = nlohmann::json::parse(bytes);
  EXPECT_EQ(design["limits"]["max_voices"], 40);
  EXPECT_EQ(design["cues"]["shot"]["layers"][0]["files"][0], "a.wav");
  const auto schema = nlohmann::json::parse(read_file(folder / "json/design.schema.json"));
  EXPECT_TRUE(fits_schema(design, schema));
  for (const auto& [key, value] : design.items())
    EXPECT_TRUE(key == "$schema" || schema["properties"].contains(key)) << key;
  const nlohmann::json& parts = schema["definitions"];
  const auto range_in = [&](const char* part, std::string_view key) {
    const nlohmann::json& property = parts.at(part).at("properties").at(std::string(key));
    return std::pair(property.at("minimum").get<float>(), property.at("maximum").get<float>());
  };
  for (const Setting setting : setting_names.all())
    EXPECT_EQ(range_in("category", setting_names.of(setting)),
              std::pair(info_of(setting).allowed.low, info_of(setting).allowed.high));
  for (const VolumeEffect& effect : volume_effects)
    EXPECT_EQ(range_in("volume", effect.key), std::pair(effect.lowest, effect.highest));
  EXPECT_EQ(parts["curve"]["properties"]["output"]["enum"], nlohmann::json(curve_output_names.names));
  design["volumes"][0]["shape"] = "cone";
  EXPECT_FALSE(fits_schema(design, schema));
}

TEST_F(ExportCli, EveryTargetGivesTheSameBytesAndCheckNoticesAnEdit) {
  edit(tune_thoroughly);
  cli_output({"bake", project, "--quality", "draft"});
  EXPECT_THAT(cli_refusal({"export", project}), HasSubstr("no export presets"));
  for (const std::string_view target : export_target_names.names) {
    EXPECT_EQ(export_to(std::string(target), {"--check"}).exit_status, 1);
    EXPECT_THAT(export_to(std::string(target), {"--save-preset"}).errors, testing::Not(HasSubstr("warning")));
  }
  EXPECT_EQ(stored().exports.size(), 9);
  EXPECT_THAT(cli_output({"export", project}), testing::Not(HasMatch("added|changed|removed")));
  cli_output({"export", project, "--check"});

  add_keys(R"({"mixer": {"reverb_set": "six-bus"}, "materials": {"Wall": 0.4}})");
  const ChildResult check = cli({"export", project, "--check"});
  EXPECT_EQ(check.exit_status, 1);
  EXPECT_THAT(check.output,
              AllOf(HasSubstr("design.json is out of date"), HasSubstr("Earshot_default_indoor_1.wav is no longer")));
  EXPECT_THAT(check.errors, HasSubstr("stale"));
  folder.write("wwise/reverbs/mine.wav", "kept");
  cli_output({"export", project});
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder / "wwise/reverbs"), {}), 7);
  cli_output({"export", project, "--check"});
  EXPECT_THAT(export_to("unity", {"--axes", "x,x,z"}).errors, HasSubstr("such as -x,y,z"));
}

TEST_F(ExportCli, TheResponsesAreCalibrated) {
  EXPECT_EQ(export_to("fmod").exit_status, 0);
  const Sound sound = read_sound(folder / "fmod/reverbs/Earshot_default_indoor_4.wav");
  const Channels channels{channel_of(sound, 0), channel_of(sound, 1)};
  EXPECT_NEAR(energy_db(channels, 0, 0.2), 0, 0.05);
  EXPECT_NEAR(t20_of(channels), 2, 0.1);
}

TEST_F(ExportCli, WwiseGetsNormalisedIntegersWhoseGainIsMadeUpExactly) {
  EXPECT_EQ(export_to("fmod").exit_status, 0);
  EXPECT_EQ(export_to("wwise").exit_status, 0);
  const Json calls = Json::parse(read_file(folder / "wwise/wwise-2025.json"))["calls"];
  const Json& buses = calls[1]["args"]["objects"][0]["children"];
  ASSERT_EQ(buses.size(), 14);
  for (const Json& bus : buses) {
    const std::string file = bus["@Effects"][0]["@Effect"]["import"]["files"][0]["audioFile"];
    const std::string bytes = read_file(folder / "wwise" / file);
    EXPECT_EQ(std::pair(int{bytes[20]}, int{bytes[34]}), std::pair(1, 24)) << "integers of 24 bits";
    const std::vector<float> normalised = read_sound(folder / "wwise" / file).samples;
    const std::vector<float> calibrated = read_sound(folder / "fmod" / file).samples;
    ASSERT_EQ(normalised.size(), calibrated.size());
    // The convolution reverb's own level is -20 dB by default.
    const float gain = db_to_gain(bus["@BusVolume"].get<float>() - 20);
    float peak = 0;
    float worst_error = 0;
    for (size_t at = 0; at < calibrated.size(); ++at) {
      peak = std::max(peak, std::abs(normalised[at]));
      worst_error = std::max(worst_error, std::abs(normalised[at] - calibrated[at] / gain));
    }
    EXPECT_NEAR(20 * std::log10(peak), -0.6, 0.501) << file;
    EXPECT_LT(worst_error, 1e-6) << file;
  }
}

TEST_F(ExportCli, AGameGetsAllThatItLoadsAndLevelsShareItsFolder) {
  const std::string name = path_to_utf8(utf8_to_path(project).stem());
  const std::filesystem::path copy = folder / "game" / (name + ".bake");
  EXPECT_THAT(export_to("game").errors, HasSubstr(name + ".bake: no such file. A game needs the bake"));
  EXPECT_FALSE(std::filesystem::exists(folder / "game"));
  cli_output({"bake", project, "--quality", "draft"});
  EXPECT_EQ(export_to("game").exit_status, 0);
  EXPECT_TRUE(read_file(copy) == read_file(bake));
  EXPECT_EQ(parse_design(read_file(folder / "game" / (name + ".design.json")), "design").bake_hash,
            read_verified_bake(copy).file_hash);
  EXPECT_FALSE(RenderData::read(read_file(folder / "game" / (name + ".render")), "render").hrtf.directions.empty());

  const auto written = std::filesystem::last_write_time(copy);
  std::filesystem::copy_file(project, folder / "crypt.earshot");
  cli_output({"export", folder / "crypt.earshot", "--bake", bake, "--target", "game", "-o", folder / "game"});
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder / "game"), {}), 8);
  EXPECT_THAT(export_to("game").output, testing::Not(HasMatch("added|changed|removed")));
  EXPECT_EQ(std::filesystem::last_write_time(copy), written);

  std::string damaged = read_file(copy);
  damaged[damaged.size() - 9] ^= 1;
  write_file(copy, damaged);
  EXPECT_THAT(export_to("game", {"--check"}).output, HasSubstr(".bake is out of date"));
  folder.write("game/" + name + ".earshot", read_file(project));
  EXPECT_THAT(export_to("game").errors, HasSubstr("is the bake of the project"));
  EXPECT_TRUE(read_file(copy) == damaged);
  std::filesystem::remove(folder / "game" / (name + ".earshot"));
  EXPECT_EQ(export_to("game").exit_status, 0);
  EXPECT_TRUE(read_file(copy) == read_file(bake));
  EXPECT_THAT(cli_output({"export", project, "--target", "game", "-o", folder.path()}), HasMatch("same [^\n]*bake"));
}

TEST_F(ExportCli, TwoLevelsInOneGameShareOneCopyOfTheCode) {
  for (const auto& [target, marker, root, code] :
       {std::array<std::string, 4>{"godot", "project.godot", "audio", "earshot_design.gd"},
        {"unity", "ProjectSettings/ProjectVersion.txt", "Assets", "EarshotDesign.cs"},
        {"unreal", "Game.uproject", "Source", "EarshotRows.h"}}) {
    std::filesystem::create_directories((folder / target / marker).parent_path());
    write_file(folder / target / marker, "the engine's project");
    const std::filesystem::path levels = folder / target / root;
    const auto export_level = [this, &levels, name = target](const char* level, const char* axes) {
      return cli({"export", project, "--target", name, "-o", levels / level, "--axes", axes});
    };
    export_level("b", "x,y,z");
    EXPECT_THAT(export_level("a", "z,y,x").errors,
                AllOf(HasSubstr("share the copy ../b/" + code), testing::Not(HasSubstr("differs"))));
    export_level("b", "x,y,z");
    EXPECT_TRUE(std::filesystem::exists(levels / "b" / code));
    EXPECT_FALSE(std::filesystem::exists(levels / "a" / code));

    // An earlier release gave each level a copy.
    write_file(levels / "a" / code, "older code");
    EXPECT_THAT(export_level("b", "x,y,z").errors, HasSubstr("a/" + code + ": differs"));
    EXPECT_FALSE(std::filesystem::exists(levels / "b" / code));
    export_level("a", "z,y,x");
    EXPECT_THAT(read_file(levels / "a" / code), HasSubstr("Earshot"));
    cli_output({"export", project, "--target", target, "-o", levels / "b", "--axes", "x,y,z", "--check"});
  }
}

TEST_F(ExportCli, OneFileThatCannotBeWrittenLeavesAllAsTheyWere) {
  EXPECT_EQ(export_to("csv").exit_status, 0);
  const std::string curves = read_file(folder / "csv/curves.csv");
  std::filesystem::permissions(folder / "csv/volumes.csv", std::filesystem::perms::owner_read);
  edit(tune_thoroughly);
  EXPECT_THAT(export_to("csv").errors, HasSubstr("volumes.csv: cannot be written"));
  EXPECT_EQ(read_file(folder / "csv/curves.csv"), curves);
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder / "csv"), {}), 4);
}

TEST_F(ExportCli, TablesComeBackWhole) {
  edit(tune_thoroughly);
  const Project tuned = stored();
  EXPECT_EQ(export_to("csv").exit_status, 0);
  const Arguments import{"import", project, folder / "csv/volumes.csv", folder / "csv/curves.csv"};
  EXPECT_EQ(cli_output(import), "nothing changes\n");
  edit([](Project& emptied) {
    emptied.volumes.clear();
    for (auto& [name, category] : emptied.tuning.categories) category.curves.clear();
  });
  cli_output(import);
  Project back = stored();
  ASSERT_EQ(back.volumes.size(), tuned.volumes.size());
  for (size_t place = 0; place < back.volumes.size(); ++place) back.volumes[place].id = tuned.volumes[place].id;
  EXPECT_EQ(back.volumes, tuned.volumes);
  for (const auto& [name, category] : tuned.tuning.categories) {
    EXPECT_THAT(back.tuning.categories[name].curves, testing::UnorderedElementsAreArray(category.curves));
  }
}

TEST_F(ExportCli, APartOfATableChangesOnlyWhatItNamesAndABadCellNothing) {
  add_keys(R"({"volumes": [{"name": "nave", "center": [0, 1, 0], "size": [2, 2, 2], "wet_db": 3, "dry_db": 1},
                           {"name": "crypt", "center": [4, 1, 0], "size": [2, 2, 2]}]})");
  const std::string table = path_to_utf8(folder.write("edit.csv", "My volumes\n\nWet dB;Name;Colour\n-4,5;nave;red\n"));
  const ChildResult preview = cli({"import", project, table, "--dry-run"});
  EXPECT_EQ(preview.output, "the volume \"nave\": wet_db from 3 to -4.5\n");
  EXPECT_THAT(preview.errors, AllOf(HasSubstr("\"colour\" is not known"), HasSubstr("\"crypt\" is not in the table")));
  const std::string before = read_file(project);
  for (const auto& [text, cause] :
       {std::pair("name,wet_db\nnave,2\ncrypt,loud\n", "line 3, column wet_db: \"loud\" is not a number"),
        {"name,fade_m\nnave,-1\n", "line 2, column fade_m: expected a number from 0"},
        {"name,shape\nnave,polygon\n", "line 2, column points"},
        {"name\nporch\n", "is new, so it needs a centre"},
        {"category,input,output,x,y\na,decay,pitch,1,2\na,decay,pitch,1,3\n", "line 3, column x"},
        {"category,input,output,x,y\na,speed,pitch,1,2\n", "line 2, column input: expected distance"},
        {"category,input,x,y\na,decay,1,2\n", "lacks the column output"},
        {"a,b\n1,2\n", "is no table of"}}) {
    EXPECT_THAT(cli_refusal({"import", project, table, folder.write("bad.csv", text)}),
                AllOf(HasSubstr("bad.csv"), HasSubstr(cause)));
  }
  EXPECT_EQ(read_file(project), before);
  cli_output({"import", project, table, "--remove-missing"});
  ASSERT_EQ(stored().volumes.size(), 1);
  EXPECT_EQ(stored().volumes[0].wet_db, -4.5F);
  EXPECT_EQ(stored().volumes[0].dry_db, 1);
}

}  // namespace
}  // namespace earshot
