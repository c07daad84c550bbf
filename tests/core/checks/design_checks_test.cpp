#include "core/checks/compare/bake_diff.h"
#include "core/checks/compare/probe_table.h"
#include "core/maps/heatmap.h"
#include "core/maps/walk.h"
#include "core/project/file/project_file.h"
#include "tests/core/checks/checked_level.h"
#include "tests/support/scratch.h"

namespace earshot {
namespace {

TEST_F(Checks, ASuddenHangarIsFoundAtItsEdgeAndALongerFadeMendsIt) {
  bake();
  project.volumes = {
      {.name = "hangar", .center = {-5.2F, 1.5F, 0}, .size = {3, 4, 8}, .fade_m = 0.1F, .decay_scale = 3}};
  const Finding finding = sole_finding("jump");
  EXPECT_NEAR(finding.position.x, -3.7, 0.3);
  EXPECT_GT(finding.count, 5) << "the whole edge is one finding";
  EXPECT_THAT(finding.advice, HasSubstr("hangar"));
  apply_fix(finding);
  EXPECT_THAT(findings_of("jump"), IsEmpty());
}

TEST_F(Checks, LoudnessAndOutdoornessJumpsAreFoundInAnyStateButNotAtADoorway) {
  bake();
  project.volumes = {{.center = {-5.2F, 1.5F, 0},
                      .size = {3, 4, 8},
                      .fade_m = 0,
                      .state = "storm",
                      .wet_db = -20,
                      .dry_db = -20,
                      .outdoorness = 1}};
  const Findings findings = findings_of("jump");
  ASSERT_EQ(findings.size(), 2);
  for (const Finding& finding : findings) {
    EXPECT_NEAR(finding.position.x, -3.7, 0.3);
    EXPECT_THAT(finding.spot.states, ElementsAre("storm"));
  }
  project.volumes[0].center = west_room.center();
  project.volumes[0].size = west_room.size();
  EXPECT_THAT(findings_of("jump"), IsEmpty());
}

TEST_F(Checks, ASuddenLossOfTrebleIsFoundWithItsRoomAndAGradualOneIsNot) {
  bake();
  project.sources = {{"radio", {-5.5F, 1.6F, 0}}};
  EXPECT_THAT(findings_of("tone"), IsEmpty());
  const auto muffle_between = [&](float near_m, float far_m) {
    project.tuning.categories["default"].curves = {
        {.input = CurveInput::distance, .output = CurveOutput::lowpass_hz, .points = {{near_m, 20'000}, {far_m, 500}}}};
  };
  muffle_between(2.5F, 4.5F);
  EXPECT_THAT(findings_of("jump"), IsEmpty());
  const Finding finding = sole_finding("tone");
  EXPECT_NEAR(glm::distance(finding.position, project.sources[0].position), 4, 1);
  EXPECT_EQ(finding.room, "Room 1");
  EXPECT_THAT(finding.advice, testing::HasSubstr("curve"));
  muffle_between(2.5F, 30);
  EXPECT_THAT(findings_of("tone"), IsEmpty());
}

TEST_F(Checks, ADecayOutOfLineWithTheRoomOrBeyondTheReverbsIsFound) {
  bake();
  project.mixer.reverb_set = "six-bus";
  project.volumes = {{.center = west_room.center(), .size = west_room.size(), .fade_m = 0.2F, .decay_s = 14}};
  EXPECT_LT(sole_finding("decay").position.x, 0.3);
  const Finding beyond = sole_finding("reverb-range");
  EXPECT_LT(beyond.position.x, 0.3);
  apply_fix(beyond);
  EXPECT_THAT(findings_of("reverb-range"), IsEmpty());
  project.volumes[0].decay_s = 2;
  EXPECT_THAT(findings_of("decay"), IsEmpty());
}

TEST_F(Checks, ProbesThatAreTooSparseBreakReciprocityInAWaveBake) {
  // Each room has only one probe, which is near a wall.
  mesh = TestMesh().room({{-6, 0, -3}, {8, 3, 3}}).partition({{-6, 0, -3}, {8, 3, 3}}, 0, {-0.6F, 0.6F}, 2.1F);
  project.bake.engine = BakeEngine::waves;
  project.bake.auto_probes = false;
  project.tuning.materials["Wall"] = 0.5F;
  project.bake.pinned_probes = {{-5, 1.6F, 0}, {1, 1.6F, 2.5F}};
  bake();
  const Findings findings = findings_of("reciprocity");
  ASSERT_THAT(findings, testing::Not(IsEmpty()));
  for (const Vec3 probe : project.bake.pinned_probes) EXPECT_GT(glm::distance(findings[0].position, probe), 3);
  project.bake.auto_probes = true;
  bake();
  EXPECT_THAT(findings_of("reciprocity"), IsEmpty());
}

TEST_F(Checks, ProbesThatAreTooSparseBreakReciprocityInAHybridBake) {
  // Each room has only one probe, which faces the door. The corners beside the door hear far less than that probe.
  const Box both{{-2.5F, 0, -6}, {8, 3, 6}};
  mesh = TestMesh().room(both).partition(both, 0, {-0.6F, 0.6F}, 2.1F);
  project.listeners[0].position = {-1.2F, 1.6F, 0};
  project.tuning.materials["Wall"] = 0.5F;
  project.bake.auto_probes = false;
  project.bake.pinned_probes = {{-1.2F, 1.6F, 0}, {4, 1.6F, 0}};
  bake();
  const Findings findings = findings_of("reciprocity");
  ASSERT_THAT(findings, testing::Not(IsEmpty()));
  for (const Vec3 probe : project.bake.pinned_probes) EXPECT_GT(glm::distance(findings[0].position, probe), 2);
  project.bake.auto_probes = true;
  bake();
  EXPECT_THAT(findings_of("reciprocity"), IsEmpty());
}

TEST_F(Checks, AMissingSoundIsFoundAtItsSource) {
  project.sources = {{"radio", {3, 1, -1}, "/nowhere/radio.wav"},
                     {"clap", {1, 1, 1}, demo_project_file().parent_path() / "sounds/clap.ogg"}};
  const Finding finding = sole_finding("sounds");
  EXPECT_THAT(finding, IsWithin(0.01F, Vec3(3, 1, -1)));
  EXPECT_THAT(finding.message, HasSubstr("radio.wav"));
}

TEST_F(Checks, AVolumeThatTouchesNothingIsIdle) {
  project.volumes = {{.name = "loft", .center = {0, 20, 0}, .wet_db = 3},
                     {.name = "room", .center = west_room.center(), .wet_db = 3}};
  const Finding finding = sole_finding("idle-volume");
  EXPECT_THAT(finding, IsWithin(0.01F, Vec3(0, 20, 0)));
  apply_fix(finding);
  EXPECT_THAT(project.volumes, ElementsAre(testing::Field(&Volume::name, "room")));
}

TEST_F(Checks, VolumesFightOnlyOverTheSameValueAtTheSamePriority) {
  project.volumes = {{.name = "small", .center = {-3, 1.5F, 0}, .size = Vec3(3), .decay_s = 1},
                     {.name = "large", .size = Vec3(20), .decay_s = 2}};
  const Finding finding = sole_finding("volume-conflict");
  EXPECT_THAT(finding, IsWithin(1.0F, Vec3(-3, 1.6F, 0)));
  const Project before = project;
  apply_fix(finding);
  EXPECT_GT(project.volumes[0].priority, project.volumes[1].priority);
  EXPECT_THAT(findings_of("volume-conflict"), IsEmpty());
  project = before;
  project.volumes[0].decay_s.reset();
  project.volumes[0].wet_db = 3;
  EXPECT_THAT(findings_of("volume-conflict"), IsEmpty());
}

TEST_F(Checks, AnExpectationFailsWhenTheLevelChanges) {
  project.sources = {{"radio", {3, 1, -1}}};
  project.expectations = {{.name = "next door", .listener = {-3, 1.6F, 1}, .source = "radio"}};
  project.expectations[0].limit(Measure::loudness_db) = {-30, 0};
  project.expectations[0].limit(Measure::decay_s).max = 2;
  EXPECT_EQ(sole_finding("expectation").severity, Severity::warning) << "it cannot be evaluated without a bake";
  bake();
  EXPECT_THAT(findings_of("expectation"), IsEmpty());
  mesh.quad({0, 0, -1}, {0, 3, 0}, {0, 0, 2});
  bake();
  const Finding finding = sole_finding("expectation");
  EXPECT_EQ(finding.severity, Severity::error);
  EXPECT_THAT(finding, IsWithin(0.01F, Vec3(-3, 1.6F, 1)));
  EXPECT_THAT(finding.message, AllOf(HasSubstr("next door"), HasSubstr("from -30 to 0 dB")));
}

TEST_F(Checks, AnAcceptedFindingStaysAcceptedAfterARebakeAndHidesNoOther) {
  project.volumes = {{.center = {-5.2F, 1.5F, 0}, .size = {3, 4, 8}, .fade_m = 0.1F, .decay_scale = 3}};
  bake();
  accept_finding(project, sole_finding("jump"), "a magic portal");
  Warnings warnings;
  project.meshes = {{"rooms.obj"}};
  project = parse_project(format_project(project, "a.earshot"), "a.earshot", warnings);
  project.bake.probe_spacing_m = 2.6F;
  project.tuning.materials["Wall"] = 0.12F;
  project.volumes.push_back({.center = {5.2F, 1.5F, 0}, .size = {3, 4, 8}, .fade_m = 0.1F, .decay_scale = 3});
  bake();
  const Findings findings = findings_of("jump");
  ASSERT_EQ(findings.size(), 2);
  for (const Finding& finding : findings) {
    EXPECT_EQ(finding.acceptance.value_or(Acceptance()).note, finding.position.x < 0 ? "a magic portal" : "");
  }
}

TEST_F(Checks, ProgressRisesAndTheChecksCanBeStopped) {
  std::vector<float> shares;
  static_cast<void>(run_checks(subject(), {[&](std::string_view, float share) { shares.push_back(share); }}));
  EXPECT_TRUE(std::ranges::is_sorted(shares));
  EXPECT_THAT(shares.back(), AllOf(testing::Gt(0.9F), testing::Le(1.0F)));
  const std::stop_source stop;
  stop.request_stop();
  EXPECT_THAT(refusal_of([&] { run_checks(subject(), {{}, stop.get_token()}); }), HasSubstr("stopped"));
}

TEST_F(Checks, ADiffFindsTheRoomThatChangedWithItsVolumeAndExpectation) {
  mesh = TestMesh().room(west_room).room({{20, 0, -3}, {26, 3, 3}});
  project.listeners.push_back({"far", {23, 1.6F, 0}});
  project.volumes = {{.name = "west", .center = west_room.center(), .size = Vec3(7)},
                     {.name = "east", .center = {23, 1.5F, 0}, .size = Vec3(7)}};
  project.expectations = {{.name = "lively", .listener = {23, 1.6F, 0}, .source_position = Vec3(22, 1, 1)}};
  project.expectations[0].limit(Measure::decay_s).min = 0.45F;
  bake();
  const Bake before = subject().bake;
  EXPECT_THAT(compare_bakes(before, before, project, subject().listening).changes, IsEmpty());
  project.bake.volumes = {{.kind = BakeVolumeKind::clutter, .box = {{23, 1.5F, 0}, Vec3(8)}, .clutter = 0.5F}};
  bake();
  const BakeDiff diff = compare_bakes(before, subject().bake, project, subject().listening);
  EXPECT_EQ(2 * diff.changed_places, diff.places);
  ASSERT_GE(diff.changes.size(), 3);
  EXPECT_THAT(diff.changes[0].name + ": " + diff.changes[0].message,
              testing::StartsWith("lively: The expectation now fails"));
  EXPECT_EQ(diff.changes[1].name, "east");
  for (const Change& change : diff.changes) {
    EXPECT_GT(change.position.x, 20);
    EXPECT_LT(change.after, change.before);
  }

  // By Eyring's formula, the decay time is multiplied by ln(0.85) / ln(0.425), which is about a fifth.
  const Viewpoint ear{.position = {23, 1.6F, 0}};
  const Slice slice = Slice::across(before.geometry->bounds(), SliceKind::horizontal, 1.6F, ear.position, 64);
  const Heatmap earlier = HeatmapMaker().make(before, slice, Field::late_decay, ear);
  Heatmap map = HeatmapMaker().make(subject().bake, slice, Field::late_decay, ear);
  subtract_map(earlier, "then", map);
  const size_t cell = slice.offset_of(Int2(slice.place_of({22, 1.6F, 1})));
  EXPECT_NEAR(map.cells[cell].value / earlier.cells[cell].value, -0.8, 0.15);
}

TEST_F(Checks, TheProbeTableIsFilteredByStatesAndComparisons) {
  project.bake.auto_probes = false;
  project.bake.pinned_probes = {{-4, 1.6F, 2}, {-1, 1.6F, 2}};
  bake();
  project.bake.pinned_probes.emplace_back(0.5F, 1.6F, 2.5F);
  const CheckInputs level = subject();
  const std::vector<ProbeRow> rows = probe_rows(level.bake, &level.scene);
  EXPECT_EQ(rows[1].text(ProbeColumn::spacing_m), "3.00") << "the nearer one is behind the wall";
  EXPECT_EQ(rows[1].text(ProbeColumn::quality), "draft");
  EXPECT_EQ(rows[2].text(ProbeColumn::decay_s), "");
  const auto count = [&](std::string_view text) {
    return std::ranges::count_if(rows,
                                 [filter = ProbeFilter(text)](const ProbeRow& row) { return filter.accepts(row); });
  };
  EXPECT_EQ(count(""), 3);
  EXPECT_EQ(count("Not Baked"), 1);
  EXPECT_EQ(count("draft, x<-2 decay > 0.3"), 1);
  EXPECT_EQ(count("outdoorness > 0.1"), 0);
  EXPECT_THAT(refusal_of([&] { count("decay >"); }), HasSubstr("decay >"));
}

TEST_F(Checks, AWalkInTheOpenFollowsTheInverseSquareLawAndShowsTheDesign) {
  mesh = TestMesh().ground(15);
  project.tuning.materials["Wall"] = 0.95F;
  project.bake.auto_probes = false;
  project.bake.pinned_probes = {{0, 6, 0}};
  project.listeners = {{"player", {0, 6, 0}}};
  project.sources = {{.category = "physical", .gain_db = 9, .path = Path{{{2, 6, 0}, {10, 6, 0}}, 2}}};
  project.volumes = {{.center = {11, 6, 0},
                      .size = Vec3(6),
                      .fade_m = 0.5F,
                      .applies_to = AppliesTo::source,
                      .wet_db = -10,
                      .dry_db = -10}};
  bake();
  Query query(subject().bake);
  const Source& source = project.sources[0];
  const std::vector<WalkSample> samples = sample_walk(*path_to_walk(project.listeners[0], source), project.listeners[0],
                                                      source, Field::loudness, query, subject().listening);
  EXPECT_EQ(samples.back().along_m, 8);
  for (const WalkSample& sample : samples) {
    const float physical_db = sample.physical.value_or(99);
    ASSERT_NEAR(physical_db, -20 * std::log10(2 + sample.along_m), 1.5) << sample.along_m;
    if (std::abs(sample.along_m - 5.75F) < 0.3F) continue;
    ASSERT_NEAR(sample.designed.value_or(99) - physical_db, sample.along_m > 6 ? -10 : 0, 0.01) << sample.along_m;
  }
}

}  // namespace

}  // namespace earshot
