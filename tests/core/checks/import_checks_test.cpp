#include "core/signal/files/sound_file.h"
#include "tests/core/checks/checked_level.h"
#include "tests/core/level/importer/imported.h"

namespace earshot {
namespace {

class FloorChecks : public Checks {
 protected:
  size_t probes_above(float height_m) {
    const CheckInputs now = subject();
    return std::ranges::count_if(now.bake.layout->positions(), [&](Vec3 probe) { return probe.y > height_m; });
  }
};

TEST_F(FloorChecks, AFloorAtTheTopOfALadderIsFoundAndItsFixGivesItProbes) {
  const Project fresh = project;
  const TestMesh deck = TestMesh().ground(12).solid({{0, 5.8F, 0}, {8, 6, 8}});
  const TestMesh cliff = TestMesh().ground(12).solid({{0, 0, 0}, {8, 6, 8}});
  const TestMesh island = TestMesh().ground(12).quad({40, 6, 0}, {0, 0, 8}, {8, 0, 0});
  const TestMesh roof_with_hatch = TestMesh()
                                       .room({{-6, 0, -3}, {0, 3, 3}})
                                       .quad({20, 0, 0}, {0, 0, 8}, {8, 0, 0})
                                       .quad({20, 6, 0}, {0, 0, 8}, {7, 0, 0})
                                       .quad({27, 6, 1}, {0, 0, 7}, {1, 0, 0});
  for (const TestMesh& level : {deck, cliff, island, roof_with_hatch}) {
    mesh = level;
    project = fresh;
    ASSERT_EQ(probes_above(6), 0);
    const Finding finding = sole_finding("unreached-floor");
    EXPECT_NEAR(finding.position.y, 6 + head_height_m, 0.1);
    apply_fix(finding);
    EXPECT_GT(probes_above(6), 0);
    EXPECT_THAT(findings_of("unreached-floor"), IsEmpty());
    EXPECT_THAT(findings_of("coverage"), IsEmpty());
  }
}

TEST_F(FloorChecks, PitchedRoofsWallTopsAndExcludedFloorsAreNotReported) {
  mesh = TestMesh().ground(30).solid({{-25, 0, 10}, {25, 4, 10.5F}}).quad({0, 4, -20}, {0, 3, 8}, {8, 0, 0});
  EXPECT_THAT(findings_of("unreached-floor"), IsEmpty());
  mesh.solid({{0, 0, 0}, {8, 6, 8}});
  EXPECT_THAT(findings_of("unreached-floor"), testing::SizeIs(1));
  project.bake.volumes.push_back({"roof", BakeVolumeKind::exclude, {{4, 7, 4}, {10, 3, 10}}});
  EXPECT_THAT(findings_of("unreached-floor"), IsEmpty());
}

TEST_F(FloorChecks, ALargeFloorIsReportedWholeUnlessNeighbouringProbesCoverIt) {
  mesh = TestMesh().ground(12).quad({60, 6, 0}, {0, 0, 40}, {40, 0, 0});
  EXPECT_NEAR(sole_finding("unreached-floor").badness, 40 * 40, 80);

  mesh = TestMesh().quad({-200, 0, -6}, {0, 0, 12}, {400, 0, 0}).solid({{-195, 0, -1.5F}, {195, 1.2F, 1.5F}});
  ASSERT_EQ(probes_above(2.5F), 0);
  EXPECT_THAT(findings_of("unreached-floor"), IsEmpty());
}

TEST_F(FloorChecks, StairsThatAPersonCanClimbLeadToProbes) {
  const TestMesh deck = TestMesh().ground(10).quad({0, 6, 0}, {0, 0, 6}, {6, 0, 0});
  const auto expect_climbed = [&](const TestMesh& stair, const std::string& name) {
    for (const float yaw_deg : {0.0F, 13.0F, 31.0F, 45.0F}) {
      mesh = TestMesh(deck).add(stair).turn(yaw_deg);
      EXPECT_GT(probes_above(7.3F), 0) << name << " at " << yaw_deg;
    }
  };
  for (const auto& [radius_m, steps_per_turn, rise_m] :
       {std::tuple(0.65F, 12, 0.2F), {0.8F, 11, 0.2F}, {1.1F, 16, 0.15F}, {0.7F, 10, 0.24F}}) {
    TestMesh spiral = TestMesh().solid({{-0.06F, 0, -0.06F}, {0.06F, 7, 0.06F}});
    const float tread_m = glm::radians(360.0F) * radius_m / static_cast<float>(steps_per_turn);
    for (float down = 0; rise_m * (down + 1) < 6; ++down) {
      const float top_m = 6 - rise_m * (down + 1);
      spiral.add(TestMesh()
                     .solid({{0, top_m - 0.04F, -0.4F * tread_m}, {radius_m, top_m, 0.4F * tread_m}})
                     .turn((down + 0.5F) * 360 / static_cast<float>(steps_per_turn)));
    }
    expect_climbed(spiral, fmt::format("a spiral of radius {} m", radius_m));
  }
  for (const auto& [width_m, rise_m, going_m] :
       {std::tuple(0.6F, 0.2F, 0.25F), {0.6F, 0.24F, 0.2F}, {0.7F, 0.25F, 0.15F}, {0.7F, 0.24F, 0.11F}}) {
    TestMesh straight;
    for (float down = 1; rise_m * down < 6; ++down) {
      const float top_m = 6 - rise_m * down;
      straight.solid({{-going_m * down - 0.03F, top_m - 0.04F, 1}, {-going_m * (down - 1), top_m, 1 + width_m}});
    }
    for (const float z : {1.0F, 1 + width_m}) straight.quad({0, 6, z}, {0, 1, 0}, {-6 * going_m / rise_m, -6, 0});
    expect_climbed(straight, fmt::format("a stair that rises {} m in {} m", rise_m, going_m));
  }
  mesh = TestMesh();
  const Level narrow = as_new_level(mesh_fixture("spiral-stair.obj"));
  for (const Triangle& triangle : narrow.mesh.triangles) mesh.triangle(triangle);
  EXPECT_GT(probes_above(7.3F), 0);
}

TEST_F(Checks, HiddenPartsHullsAndToolMaterialsThatBlockSoundAreFoundAndLeftOut) {
  const ScratchFolder folder;
  std::string named_parts = "v 0 0 0\nv 0 0 4\nv 4 0 0\n";
  for (const std::string name : {"Wall_LOD0", "Wall_LOD1", "UCX_Wall_00", "Skylight"})
    named_parts += "o " + name + "\nf 1 2 3\n";
  for (const auto& [file, count] : {std::pair(mesh_fixture("hidden.fbx"), 1),
                                    {folder.write("named.obj", named_parts), 2},
                                    {mesh_fixture("map.obj"), 3}}) {
    project = {.meshes = {{file}}};
    if (count == 3) project.meshes[0].unit_m = 0.03125F;
    give_missing_ids(project);
    const auto findings = [&] {
      const Listening listening{std::make_shared<Design>(design_data_of(project))};
      return run_checks(check_inputs_of(project, scene_of(import_level(project), project), {}, listening), {},
                        std::array<std::string, 1>{"unheard-parts"})
          .findings;
    };
    ASSERT_THAT(findings(), testing::SizeIs(count));
    for (const Finding& finding : findings()) apply_fix(finding);
    EXPECT_THAT(findings(), IsEmpty());
    EXPECT_EQ(import_level(project)->mesh.triangles.size(), as_new_level(file).mesh.triangles.size());
    for (PartRule& rule : project.part_rules) rule.use = MeshUse::solid;
    EXPECT_THAT(findings(), IsEmpty());
  }
}

TEST_F(Checks, ACutOffSoundIsAWarning) {
  const ScratchFolder folder;
  project.sources = {
      {"radio", {3, 1, -1}, folder.write("news.wav", wav_bytes(std::vector<float>(9000), 1).substr(0, 9000))}};
  const Finding finding = sole_finding("sounds");
  EXPECT_EQ(finding.severity, Severity::warning);
  EXPECT_THAT(finding.message, AllOf(HasSubstr("\"radio\" plays"), HasSubstr("news.wav: is cut off")));
}

}  // namespace
}  // namespace earshot
