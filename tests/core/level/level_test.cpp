// Tests how a project's meshes are assembled into a level: transforms, mesh uses and material overrides.
#include "core/level/materials.h"
#include "core/workflow/new_project.h"
#include "tests/support/expect.h"

namespace earshot {
namespace {

/// Each part is the triangle (0, 0, 0), (1, 0, 0), (0, 0, -2), of one material called "Atlas".
MeshFiles files_with_parts(const std::vector<std::string>& paths) {
  MeshFile file{{{}, {}, {"Atlas"}}};
  for (const std::string& path : paths) {
    file.mesh.triangles.push_back({Vec3(0), Vec3(1, 0, 0), Vec3(0, 0, -2)});
    file.mesh.triangle_materials.push_back(0);
    file.parts.push_back({path, 1});
  }
  return {{"a.fbx", file}};
}

Level level_of(Project& project, const MeshFiles& files) {
  give_missing_ids(project);
  return Level(place_meshes(project, files));
}

TEST(Level, EachMeshIsScaledTurnedAndMovedByItselfAndStaysRightSideOut) {
  Project project{
      .meshes = {
          {"a.fbx"},
          {.file = "a.fbx", .unit_m = 2, .position = {10, 1, 0}, .rotation_deg = {0, 90, 0}, .scale = {-1, 1, 3}}}};
  const std::vector<Triangle> triangles = level_of(project, files_with_parts({"Floor"})).mesh.triangles;
  ASSERT_EQ(triangles.size(), 2);
  EXPECT_EQ(triangles[0][2], Vec3(0, 0, -2));
  EXPECT_LT(glm::distance(bounds_of(triangles[1]).min, Vec3(-2, 1, 0)), 1e-5);
  EXPECT_LT(glm::distance(bounds_of(triangles[1]).max, Vec3(10, 1, 2)), 1e-5);
  EXPECT_GT(area_vector(triangles[1]).y, 0);
}

TEST(Level, RulesLeavePartsOutByTheirNamesOrTheirGroupsAndTheLaterWins) {
  const MeshFiles files = files_with_parts({"Keep/Wall", "Foliage/Oak", "Foliage/Hedge 1", "Keep/Grate_01", "Nav"});
  Project project{.meshes = {{"a.fbx"}},
                  .part_rules = {{"foliage", MeshUse::left_out},
                                 {"Hedge ?", MeshUse::solid},
                                 {"grate*", MeshUse::walkable},
                                 {"nav", MeshUse::navigation},
                                 {"Wal", MeshUse::left_out}}};
  const Level level = level_of(project, files);
  EXPECT_EQ(level.mesh.triangles.size(), 2);
  EXPECT_EQ(level.walkable.size(), 1);
  EXPECT_EQ(level.navigation.size(), 1);
  EXPECT_EQ(level.parts[1].use, MeshUse::left_out);
  EXPECT_THAT(level.warnings, testing::ElementsAre("no part of the level matches \"Wal\""));
  project.part_rules = {{"*", MeshUse::left_out}};
  EXPECT_THAT(refusal_of([&] { level_of(project, files); }), HasSubstr("a.fbx: nothing solid is left"));
}

TEST(Level, AMeshOrAPartOverridesAnAtlasMaterial) {
  const MeshFiles files = files_with_parts({"Wall", "Sofa_01", "Sofa_02"});
  Project project{.meshes = {{"a.fbx"}, {.file = "a.fbx", .material = 0.3F}},
                  .part_rules = {{.match = "sofa*", .material = "carpet"}}};
  const Level level = level_of(project, files);
  EXPECT_THAT(level.mesh.material_names, testing::ElementsAre("Atlas", "[a.fbx]", "[sofa*]"));
  EXPECT_THAT(level.material_areas_m2, testing::ElementsAre(1, 1, 4));
  EXPECT_EQ(resolve_material("[a.fbx]", project).absorption_at(500), 0.3F);
  EXPECT_EQ(resolve_material("[sofa*]", project).name, "carpet");
  choose_material(project, "[sofa*]", std::nullopt);
  EXPECT_THAT(level_of(project, files).material_areas_m2, testing::ElementsAre(3, 3));
}

TEST(Level, ANewProjectLeavesOutHullsAndTheSkyButNeverEverything) {
  const auto suggested = [](const std::vector<std::string>& paths) {
    std::vector<std::string> patterns;
    for (const PartRule& rule : suggested_part_rules(files_with_parts(paths))) patterns.push_back(rule.match);
    return patterns;
  };
  EXPECT_THAT(suggested({"Wall_LOD0", "Wall_LOD1", "UCX_Wall_00", "SM_SkySphere", "Skylight"}),
              testing::ElementsAre("UCX_*", "*sky*sphere*", "*_LOD1"));
  EXPECT_THAT(suggested({"UCX_Wall_00"}), testing::IsEmpty());
  EXPECT_THAT(suggested({"Trigger room/Wall", "Floor"}), testing::IsEmpty());
}

TEST(Level, PatternsMatchWholeNames) {
  EXPECT_TRUE(matches_pattern("Café_01", "caf?_*"));
  EXPECT_TRUE(matches_pattern("abcabd", "*ab?**"));
  EXPECT_FALSE(matches_pattern("Wall", "all"));
  EXPECT_FALSE(matches_pattern(std::string(200, 'a'), "*a*a*a*a*a*a*a*a*a*a*b"));
}

TEST(PartRules, ARuleCanMatchAMaterialAndOnlyThoseFacesOfAPart) {
  MeshFiles files = files_with_parts({"Brush", "Other"});
  MeshFile& file = files.begin()->second;
  file.mesh.material_names = {"base/wall", "common/sky"};
  file.mesh.triangle_materials = {0, 1};
  file.parts = {{"Brush", 2}};
  Project project{.meshes = {{files.begin()->first}},
                  .part_rules = {{.use = MeshUse::left_out, .match_material = "COMMON/*"}}};
  const Level level(place_meshes(project, files));
  EXPECT_THAT(level.mesh.material_names, testing::ElementsAre("base/wall"));
  ASSERT_EQ(level.parts.size(), 2);
  EXPECT_EQ(level.parts[1].use, MeshUse::left_out);
  project.part_rules[0].match = "Door";
  EXPECT_THAT(place_meshes(project, files).warnings, testing::ElementsAre(HasSubstr("Door, material COMMON/*")));
}

TEST(PartRules, ToolTexturesAreKnownAndTheUnseenFacesOfRealWallsAreNot) {
  for (const char* tool : {"common/sky", "textures/common/weapclip", "TOOLS/TOOLSTRIGGER", "tools_toolsskybox", "sky4",
                           "AAATRIGGER", "clip.001", "skies/blacksky", "e1u1\\clip", "common/skip"})
    EXPECT_TRUE(is_tool_material(tool, {})) << tool;
  for (const char* real :
       {"common/caulk", "tools/toolsnodraw", "skylight", "paperclip", "Ladder", "skip", "cushion", "whisky"})
    EXPECT_FALSE(is_tool_material(real, {})) << real;
  EXPECT_TRUE(is_tool_material("Material #7", {"toolsplayerclip.tga"}));
}

TEST(PartRules, AMaterialIsGuessedFromTheNamesOfThePartsThatHoldMostOfIt) {
  const auto guess_for = [](MeshFiles files) {
    return Level(place_meshes({.meshes = {{files.begin()->first}}}, files)).material_named("Atlas", {});
  };
  const AcousticMaterial carpet = guess_for(files_with_parts({"Hall/Carpet_01", "Hall/Carpet_02", "Box003"}));
  EXPECT_EQ(carpet.name, "carpet");
  EXPECT_EQ(carpet.describe_clue(), "part Carpet_01");
  EXPECT_LT(carpet.confidence, guess_material("Carpet_01").confidence);
  EXPECT_EQ(guess_for(files_with_parts({"Window", "Box002", "Box003"})).origin, MaterialOrigin::fallback);
  MeshFiles instanced = files_with_parts({"Actor_7"});
  instanced.begin()->second.parts[0].mesh_name = "SM_BrickWall";
  EXPECT_EQ(guess_for(instanced).describe_clue(), "mesh SM_BrickWall");
}

}  // namespace
}  // namespace earshot
