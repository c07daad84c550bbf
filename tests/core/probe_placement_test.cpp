#include "core/bake/probe_placement.h"

#include "core/project/project_file.h"
#include "core/runtime/stencil.h"
#include "tests/support/expect.h"
#include "tests/support/scenes.h"
#include "tests/support/scratch.h"

namespace earshot {
namespace {

std::vector<Vec3> probes_in(const TestMesh& mesh, const Project& project = {}) {
  return place_probes(Level(mesh.mesh()), project);
}

TEST(ProbePlacement, StandsAtHeadHeightInsideARoomHoweverItIsWound) {
  const Box room{{0, 0.37F, 0}, {9, 3.5F, 6}};
  for (const TestMesh& mesh : {TestMesh().room(room), TestMesh().solid(room)}) {
    const std::vector<Vec3> probes = probes_in(mesh);
    EXPECT_EQ(probes.size(), 6);
    for (const Vec3 probe : probes) EXPECT_NEAR(probe.y, 0.37 + 1.6, 0.011);
  }
}

TEST(ProbePlacement, CoversEachStoreyAndACorridorButNoSolid) {
  const Box pillar{{3, 0, 3}, {6, 3, 6}};
  TestMesh mesh;
  mesh.room({{0, 0, 0}, {12, 6, 9}}).quad({0, 3, 0}, {0, 0, 9}, {12, 0, 0}).solid(pillar);
  mesh.quad({11, 0, 0}, {0, 3, 0}, {0, 0, 8});
  const std::vector<Vec3> probes = probes_in(mesh);
  const auto count = [&](const Box& box) {
    return std::ranges::count_if(probes, [&](Vec3 p) { return box.contains(p); });
  };
  EXPECT_EQ(count(pillar), 0);
  EXPECT_GE(count({{11, 0, 0}, {12, 3, 8}}), 2);
  EXPECT_GE(count({{0, 3, 0}, {12, 6, 9}}), 12);
  EXPECT_EQ(count({{0, 6, 0}, {12, 9, 9}}), 0);
}

TEST(ProbePlacement, PinnedProbesStayExactlyWhereTheyStand) {
  const Vec3 pinned(1.234F, 2.5F, -0.77F);
  EXPECT_EQ(probes_in(two_rooms(), {.bake = {.pinned_probes = {pinned}}}).at(0), pinned);
  EXPECT_EQ(probes_in(two_rooms(), {.bake = {.auto_probes = false, .pinned_probes = {pinned, pinned}}}).size(), 1);
}

TEST(ProbePlacement, EveryPartOfTheDemoHasAProbeInSight) {
  Warnings warnings;
  const Project project = load_project(demo_project_file(), warnings);
  EXPECT_THAT(warnings, testing::IsEmpty());
  const Scene scene(import_level(project.meshes), project);
  const Bake bake = empty_bake(scene, place_probes(*scene.level, project));
  for (const auto& [name, place] : {std::pair("nave", Vec3(-5, 1.6, -6)),
                                    {"gallery", {-15, 5.1, -3}},
                                    {"chapel", {6, 1.6, 4}},
                                    {"crypt", {12, -1.9, -6}},
                                    {"tunnel", {14, -1.9, 5}},
                                    {"courtyard", {-3, 1.6, 8}}}) {
    const ListenerStencil stencil = listener_stencil(bake, place);
    ASSERT_FALSE(stencil.probes.empty()) << name;
    EXPECT_LT(glm::distance(bake.layout->positions()[stencil.probes.begin()->item], place), 2.5) << name;
  }
}

}  // namespace
}  // namespace earshot
