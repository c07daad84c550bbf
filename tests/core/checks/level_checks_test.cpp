#include <fmt/format.h>

#include "core/bake/bake_request.h"
#include "core/bake/job/engines.h"
#include "core/checks/coverage/hole_filling.h"
#include "tests/core/checks/checked_level.h"

namespace earshot {
namespace {

/// Returns a wall of 6 × 3 m at x = 0, with a vertical slit that is 2 m high and starts at z = 1.
TestMesh slit_wall(float width_m) {
  return TestMesh().partition({{-6, 0, -3}, {0, 3, 3}}, 0, {1, 1 + width_m}, 2);
}

TestMesh hut_without_east_wall() {
  const Vec3 up(0, 3, 0);
  return TestMesh()
      .ground(12)
      .quad({-6, 3, -3}, {6, 0, 0}, {0, 0, 6})
      .quad({-6, 0, -3}, up, {0, 0, 6})
      .quad({-6, 0, -3}, {6, 0, 0}, up)
      .quad({-6, 0, 3}, up, {6, 0, 0});
}

TEST_F(Checks, PlainTwoRoomsHaveNoFindingsAtAll) {
  project.sources = {{"radio", {3, 1, -1}}};
  bake();
  const Report report = run_checks(subject());
  EXPECT_THAT(report.findings, IsEmpty());
  EXPECT_EQ(std::ssize(report.checks), std::ranges::count(all_checks, false, &Check::needs_capture));
}

TEST_F(Checks, CoverageAgreesWithTheQueryBeforeAnyBake) {
  project.bake.auto_probes = false;
  project.bake.pinned_probes = {{-3, 1.6F, 2.5F}};
  const CheckInputs level = subject();
  const Coverage coverage = survey_coverage(*level.floors, level.bake, project.bake);
  Query query(level.bake);
  for (const CoveredSquare& square : coverage.squares) {
    ASSERT_EQ(square.cover == Cover::uncovered,
              query.baked_answer(Vec3(0, 1, 0), square.ear).status == Status::no_probe);
  }
  // The probe covers all of the west room and, through the door, a wedge of the east room.
  EXPECT_THAT(coverage.areas.share_of(Cover::uncovered), AllOf(testing::Gt(0.25), testing::Lt(0.5)));
  EXPECT_GT(coverage.areas.share_of(Cover::thin), 0.03);
  EXPECT_THAT(coverage.areas.total_m2(), AllOf(testing::Gt(50), testing::Le(72)));
}

TEST_F(Checks, EachStoreyHasItsOwnShare) {
  mesh = TestMesh().room(west_room).room({{-6, 4, -3}, {0, 7, 3}});
  project.listeners.push_back({"above", {-3, 5.6F, 0}});
  project.bake.auto_probes = false;
  project.bake.pinned_probes = {{-3, 1.6F, 0}};
  const Report report = run_checks(subject(), {}, std::array<std::string, 1>{"coverage"});
  ASSERT_EQ(report.coverage.storeys.size(), 2);
  EXPECT_EQ(report.coverage.storeys[0].areas.share_of(Cover::covered), 1);
  EXPECT_EQ(report.coverage.storeys[1].areas.share_of(Cover::uncovered), 1);
  EXPECT_NEAR(report.coverage.storeys[1].floor_y, 4, 0.25);
  EXPECT_THAT(report.findings, ElementsAre(IsWithin(0.5F, Vec3(-3, 5.6F, 0))));
}

TEST_F(Checks, AHoleIsOneFindingAndItsFixFillsIt) {
  project.bake.auto_probes = false;
  project.bake.pinned_probes = {{-0.6F, 1.6F, 2.5F}};
  const Findings holes = findings_of("coverage");
  ASSERT_THAT(holes, testing::Not(IsEmpty()));
  EXPECT_LE(holes.size(), 2);
  EXPECT_THAT(holes[0], IsWithin(2.0F, Vec3(3, 1.6F, 0)));
  EXPECT_EQ(holes[0].severity, Severity::error);
  for (const Finding& hole : holes) apply_fix(hole);
  EXPECT_THAT(findings_of("coverage"), IsEmpty());
}

TEST_F(Checks, AProbeInAPillarIsMovedOut) {
  mesh.solid({{-4.5F, 0, -1.5F}, {-3.5F, 3, -0.5F}});
  project.bake.pinned_probes = {{-4, 1.6F, -1}, {-3.3F, 1.6F, -1}};
  const Finding finding = sole_finding("buried-probe");
  EXPECT_THAT(finding, IsWithin(0.01F, Vec3(-4, 1.6F, -1)));
  apply_fix(finding);
  EXPECT_EQ(project.bake.pinned_probes.size(), 2);
  EXPECT_THAT(findings_of("buried-probe"), IsEmpty());
}

TEST_F(Checks, NoWindingOfARoomsFacesBuriesAProbeOrASourceInIt) {
  project.bake.auto_probes = false;
  project.bake.pinned_probes = {{3, 1.6F, 2}};
  project.sources = {{"radio", {-3, 1, 2}}};
  const std::vector<Triangle> inward = two_rooms().mesh().triangles;
  // Each bit of `flips` turns one of the box's six faces around.
  for (unsigned flips = 0; flips < 64; ++flips) {
    mesh = {};
    for (size_t face = 0; face < inward.size() / 2; ++face) {
      const auto [corner, second, third] = inward[2 * face];
      if ((flips >> face & 1U) == 0) {
        mesh.quad(corner, second - corner, third - second);
      } else {
        mesh.quad(corner, third - second, second - corner);
      }
    }
    EXPECT_THAT(run_checks(subject(), {}, std::array<std::string, 2>{"buried-probe", "buried-source"}).findings,
                IsEmpty())
        << flips;
  }
}

TEST_F(Checks, AProbeThatAFloorCanSeeIsNeverMovedOrDeleted) {
  project.bake.auto_probes = false;
  project.bake.pinned_probes = {{-3, 1.6F, 0}};
  bake();
  // The grid had no air for this probe, as happens in a narrow niche. It would work at a higher quality.
  ProbePointer& probe = saved->probes[0];  // NOLINT(bugprone-unchecked-optional-access)
  ProbeSummary buried = probe->summary();
  buried.emitters = {};
  probe = std::make_shared<BakedProbe>(buried, std::span<const FieldSample>());
  EXPECT_FALSE(sole_finding("buried-probe").fix.has_value());
}

TEST_F(Checks, UnbakedAndStaleProbesAreFoundWhereTheyAre) {
  mesh = TestMesh().room(west_room).room({{200, 0, -3}, {206, 3, 3}});
  project.bake.auto_probes = false;
  project.bake.pinned_probes = {{-3, 1.6F, 0}, {203, 1.6F, 0}};
  EXPECT_EQ(sole_finding("unbaked").count, 2);
  bake();
  project.bake.pinned_probes.emplace_back(-2, 1.6F, 1);
  EXPECT_THAT(findings_of("unbaked"), ElementsAre(IsWithin(0.01F, Vec3(-2, 1.6F, 1))));
  bake();
  EXPECT_THAT(findings_of("stale"), IsEmpty());
  mesh.solid({{201, 0, -2}, {202, 2, -1}});
  EXPECT_THAT(findings_of("stale"), ElementsAre(IsWithin(0.01F, Vec3(203, 1.6F, 0))));
}

TEST_F(Checks, ACrackThatLetsTheSkyInIsPointedAt) {
  mesh = hut_without_east_wall().add(slit_wall(0.3F));
  const Finding finding = sole_finding("leak");
  EXPECT_NEAR(finding.position.x, 0, 0.3);
  EXPECT_NEAR(finding.position.z, 1.15, 0.2);
  EXPECT_THAT(finding.message, AllOf(HasSubstr("sky"), HasSubstr("30 cm")));
  mesh = hut_without_east_wall().add(slit_wall(0.9F));
  EXPECT_THAT(findings_of("leak"), IsEmpty()) << "a door is no crack";
}

TEST_F(Checks, ACrackThatLetsSoundThroughAWallIsPointedAt) {
  mesh = TestMesh().room({{-6, 0, -3}, {6, 3, 3}}).add(slit_wall(0.25F));
  project.listeners.push_back({"beyond", {3, 1.6F, 0}});
  const Finding finding = sole_finding("leak");
  EXPECT_NEAR(finding.position.x, 0, 0.3);
  EXPECT_NEAR(finding.position.z, 1.12, 0.2);
  EXPECT_THAT(finding.message, HasSubstr("through a wall"));
}

TEST_F(Checks, GapsBetweenFurnitureAndNooksBesideProbesAreNoLeaks) {
  mesh = TestMesh().ground(12).add(hut_at({-8, 0, -3}));
  for (const float x : {-7.7F, -6.4F, -5.1F}) mesh.solid({{x, 0, -2.7F}, {x + 1, 2.2F, -1.7F}});
  project.bake.pinned_probes = {{-7.8F, 1.6F, -1.6F}, {-6.55F, 1.6F, -1.6F}};
  EXPECT_THAT(findings_of("leak"), IsEmpty());
}

TEST_F(Checks, AnOpeningThatTheGridSealsIsFoundAndItsFixRefinesTheGridThere) {
  const Box both{{-6, 0, -3}, {6, 3, 3}};
  mesh = TestMesh().room(both).partition(both, 0, {0.22F, 0.62F}, 2.1F);
  project.bake.auto_probes = false;
  project.bake.pinned_probes = {{-2, 1.6F, 0.42F}};
  // The hybrid engine's paths and rays pass through the opening, so it has nothing to report.
  bake();
  EXPECT_THAT(findings_of("sealed-opening"), testing::IsEmpty());
  EXPECT_GT(Query(subject().bake).baked_answer({3, 1.6F, 0.42F}, project.bake.pinned_probes[0]).total_db(), -10);
  project.bake.engine = BakeEngine::waves;
  saved.reset();
  bake();
  const Finding finding = sole_finding("sealed-opening");
  EXPECT_THAT(finding, IsWithin(1.0F, Vec3(0, 1.3F, 0.42F)));
  apply_fix(finding);
  EXPECT_EQ(BakeRequest::of(project.bake).quality_at(project.bake.pinned_probes[0]), Quality::standard);
}

TEST_F(Checks, MaterialsOnTheirFallbackAreNamedWithTheirArea) {
  Mesh named = mesh.mesh();
  named.material_names = {"xq_0017"};
  const Scene scene = scene_of(std::make_shared<Level>(PlacedMeshes{named}), project);
  const Findings findings =
      run_checks(check_inputs_of(project, scene, {}, {}), {}, std::array<std::string, 1>{"materials"}).findings;
  ASSERT_EQ(findings.size(), 1);
  // The area is that of the floor and ceiling, the outer walls, and the partition without its door.
  EXPECT_THAT(findings[0].message, HasSubstr(fmt::format("\"xq_0017\" {:.0f} m²", 144 + 108 + 18 - 1.2 * 2.1)));
}

TEST_F(Checks, ALevelInTheWrongUnitIsImplausible) {
  mesh = TestMesh().room({{0, 0, 0}, {0.12F, 0.03F, 0.06F}});
  EXPECT_EQ(sole_finding("scale").severity, Severity::error);
  mesh = TestMesh().room({{-60, 0, -30}, {60, 30, 30}});
  EXPECT_THAT(sole_finding("scale").message, HasSubstr("30 m high"));
}

TEST_F(Checks, ASourceInAWallIsFoundAndOneOnAWallIsNot) {
  mesh.solid({{2, 0, -3}, {4, 3, -1}});
  project.sources = {{"sunk", {3, 1, -2}}, {"mounted", {2, 1, -2}}, {"on the floor", {-2, 0, 0}}};
  const Finding finding = sole_finding("buried-source");
  EXPECT_THAT(finding, IsWithin(0.01F, Vec3(3, 1, -2)));
  apply_fix(finding);
  EXPECT_THAT(findings_of("buried-source"), IsEmpty());
  project.sources = {{.name = "ghost", .path = Path{{{1, 1, -2}, {5, 1, -2}}}}};
  EXPECT_THAT(sole_finding("buried-source"), IsWithin(1.0F, Vec3(3, 1, -2)));
}

}  // namespace

}  // namespace earshot
