#include "core/base/formats/json_text.h"
#include "core/base/os/files.h"
#include "core/project/file/project_file.h"
#include "tests/support/expect.h"
#include "tests/support/scratch.h"

namespace earshot {
namespace {

constexpr std::string_view full_project = R"({
  "format": 1, "studio": {"ticket": [1, 2]},
  "level": {"meshes": [{"path": "keep.glb", "position": [1, 2, 3], "rotation_deg": [0, 30, 0], "scale": -2, "material": 0.2},
                       {"path": "art\\crypt.obj", "unit_m": 0.01, "up": "z", "lod": 2, "use": "walkable"}],
            "parts": [{"match": "UCX_*", "use": "left_out"}, {"match": "Sofa*", "material": "felt"}]},
  "custom_materials": {"felt": 0.4, "moss": {"absorption": [0.1, 0.2, 0.3, 0.4, 0.5, 0.6], "words": ["lichen"]}},
  "materials": {"Wall_01": "limestone", "Rug": 0.3, "Drape": [0.30, 0.45, 0.65, 0.56, 0.59, 0.71]},
  "bake": {"quality": "fine", "auto_probes": false, "pinned_probes": [[1, 1.6, 2]], "absorption_hz": 250,
           "clutter": 0.1, "extra_heights_m": [4],
           "volumes": [{"name": "yard", "kind": "spacing", "center": [0, 1, 0], "size": [9, 4, 9], "spacing_m": 5}]},
  "listeners": [{"name": "player", "position": [1, 1.6, 2], "yaw_deg": 30}],
  "sources": [{"name": "radio \"é\"", "position": [6, 1, 2], "sound": "radio.wav", "category": "physical",
               "gain_db": -3, "loop": false, "path": {"points": [[6, 1, 2], [6, 1, 9]], "speed_m_s": 1.4}}]})";

TEST(Project, ReadsEveryKeyAndWritesItBack) {
  Warnings warnings;
  const Project project = parse_project(full_project, "/game/keep.earshot", warnings);
  EXPECT_EQ(project.meshes[1].file, absolute_file("/game/art/crypt.obj"));
  EXPECT_EQ(project.meshes[1].up, UpAxis::z);
  EXPECT_EQ(project.tuning.materials.at("Rug"), MaterialChoice(0.3F));
  EXPECT_EQ(project.bake.quality, Quality::fine);
  EXPECT_EQ(project.bake.absorption_hz, 250);
  EXPECT_EQ(project.sources[0].name, "radio \"é\"");
  EXPECT_EQ(project.meshes[0].scale, Vec3(-2));
  EXPECT_EQ(project.part_rules[0].use, MeshUse::left_out);
  EXPECT_EQ(project.tuning.custom_materials.at("felt").absorption[5], 0.4F);
  EXPECT_EQ(project.bake.volumes[0].spacing_m, 5);
  EXPECT_FALSE(project.sources[0].loop);

  const std::string text = format_project(project, "/game/keep.earshot");
  EXPECT_THAT(text, HasSubstr(R"("position": [1, 1.6, 2])"));
  EXPECT_EQ(parse_project(text, "/game/keep.earshot", warnings), project);
}

TEST(Project, UnknownKeysWarnAndSurvive) {
  Warnings warnings;
  const Project project = parse_project(full_project, "/game/keep.earshot", warnings);
  EXPECT_THAT(warnings, testing::ElementsAre(HasSubstr("level.meshes[1].lod"), HasSubstr("studio")));
  const Json saved = Json::parse(format_project(project, "/game/keep.earshot"));
  EXPECT_EQ(saved["studio"]["ticket"][1], 2);
  EXPECT_EQ(saved["level"]["meshes"][1]["lod"], 2);
}

TEST(Project, AnEditWinsOverAKeyThatHadNoMeaning) {
  Project project = parse_loose_project(R"({"format": 1, "level": {"meshes": [{"path": "a.obj"}]},
    "volumes": [{"name": "ball", "shape": "sphere", "center": [0, 0, 0], "radius_m": 2, "size": [9, 9, 9]}]})",
                                        "keep.earshot");
  project.volumes.at(0).shape = VolumeShape::box;
  project.volumes[0].size = {1, 2, 3};
  EXPECT_EQ(parse_loose_project(format_loose_project(project), "keep.earshot").volumes.at(0).size, Vec3(1, 2, 3));
}

TEST(Project, PathsFollowItToAnotherFolder) {
  Warnings warnings;
  const Project project = parse_project(full_project, "/game/keep.earshot", warnings);
  EXPECT_THAT(format_project(project, "/game/copies/b.earshot"), HasSubstr(R"("sound": "../radio.wav")"));
}

TEST(Project, RefusalsNameThePlaceAndTheCause) {
  const auto refusal = [](const std::string& text) {
    Warnings warnings;
    return refusal_of([&] { parse_project(text, "bad.earshot", warnings); });
  };
  const std::string start = R"({"format": 1, "level": {"meshes": [{"path": "a.obj"}]}, )";
  EXPECT_THAT(refusal("{\n  \"format\": 1,,"), AllOf(HasSubstr("bad.earshot: is not valid JSON"), HasSubstr("line 2")));
  EXPECT_THAT(refusal(R"({"format": 1})"), HasSubstr("\"level\" is missing"));
  EXPECT_THAT(refusal("{\n<<<<<<< HEAD\n"), HasSubstr("merge conflict"));
  EXPECT_THAT(refusal(R"({"format": 2})"), HasSubstr("newer Earshot"));
  EXPECT_THAT(refusal(start + R"("bake": {"quality": "best"}})"),
              HasSubstr("bake.quality: expected draft, standard or fine"));
  EXPECT_THAT(refusal(start + R"("sources": [{"position": [1, 2]}]})"),
              HasSubstr("sources[0].position: expected a point"));
  EXPECT_THAT(refusal(start + R"("materials": {"Rug": 3}})"),
              HasSubstr("materials.Rug: expected a number from 0 to 1"));
  EXPECT_THAT(refusal(std::string(100'000, '[')), HasSubstr("nested"));
}

TEST(Project, APathGoesThereAndBackOrRoundAndRound) {
  Path path{{{0, 0, 0}, {4, 0, 0}, {4, 0, 3}}, 2};
  EXPECT_EQ(path.position_at(1), Vec3(2, 0, 0));
  EXPECT_EQ(path.position_at(3.5), Vec3(4, 0, 3));
  EXPECT_EQ(path.position_at(6), Vec3(2, 0, 0));
  path.closed = true;
  EXPECT_EQ(path.position_at(4.75), Vec3(2, 0, 1.5));
  EXPECT_EQ(path.position_at(7), Vec3(2, 0, 0));
}

}  // namespace
}  // namespace earshot
