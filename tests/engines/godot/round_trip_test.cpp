// A scene made in Godot goes to an Earshot project, to a bake, and back into Godot.
#include "core/base/os/files.h"
#include "core/project/file/project_file.h"
#include "tests/core/level/importer/imported.h"
#include "tests/engines/godot/godot_project.h"

namespace earshot {
namespace {

/// Converts a point of the scene that make_hall.gd makes. Its level is at (1, 0.5, -2), and turned left by 90 degrees.
Vec3 in_level(Vec3 point) {
  return {-(point.z + 2), point.y - 0.5F, point.x - 1};
}

std::span<const Triangle> triangles_of_part(const Level& level, const std::string& path) {
  for (const PlacedMeshes::Part& placed : level.parts) {
    if (placed.part.path == path)
      return std::span(level.mesh.triangles)
          .subspan(placed.first_triangle, placed.end_triangle - placed.first_triangle);
  }
  return {};
}

/// Returns the centre and the volume of closed meshes. The volume is negative if their faces point inward.
std::pair<Vec3, float> center_and_volume_of(std::span<const Triangle> triangles) {
  Vec3 moment(0);
  float volume_m3 = 0;
  for (const Triangle& corners : triangles) {
    const float cone_m3 = glm::dot(corners[0], glm::cross(corners[1], corners[2])) / 6;
    volume_m3 += cone_m3;
    moment += cone_m3 * (corners[0] + corners[1] + corners[2]) / 4.0F;
  }
  return {moment / volume_m3, volume_m3};
}

void expect_solid(const Level& level, const std::string& path, Vec3 scene_center, float volume_m3) {
  const auto [center, found_m3] = center_and_volume_of(triangles_of_part(level, path));
  EXPECT_LT(glm::distance(center, in_level(scene_center)), 0.001F) << path;
  EXPECT_NEAR(found_m3, volume_m3, 0.01F) << path;
}

void expect_halls_level(const Level& level) {
  EXPECT_THAT(level.warnings, testing::IsEmpty());
  EXPECT_THAT(solid_parts_of(level), testing::UnorderedElementsAre("Shell", "Mirror/Turn/Landmark", "Grid", "Benches"));
  EXPECT_THAT(level.mesh.material_names, testing::ElementsAre("Märble \"white\"", "Oak", "Old brick"));
  expect_solid(level, "Shell", {0, 2, 0}, 12.6F * 4.6F * 8.6F - 12 * 4 * 8);
  expect_solid(level, "Mirror/Turn/Landmark", {3, 2, 1}, 12);
  expect_solid(level, "Grid", {-4.5, 0.5, -3.5}, 2);
  expect_solid(level, "Benches", {-4, 0.5, 3}, 2);
  ASSERT_EQ(level.navigation.size(), 2);
  EXPECT_GT(area_vector(level.navigation[0]).y, 0);
}

Project read_without_warnings(const std::filesystem::path& file) {
  Warnings warnings;
  Project project = load_project(file, warnings);
  EXPECT_THAT(warnings, testing::IsEmpty());
  return project;
}

TEST_F(Godot, ASceneGoesToAProjectABakeAndBack) {
  const auto file = game / "levels/earshot/hall.earshot";
  import_files();
  run_script("make_hall");
  const Project written = read_without_warnings(file);
  const Level level(place_meshes(written, import_mesh_files(written)));
  expect_halls_level(level);

  Json tuned = Json::parse(read_file(file));
  EXPECT_EQ(tuned["listeners"][0]["position"], to_json(in_level({0, 1.6, 1})));
  EXPECT_EQ(tuned["sources"][0]["position"], to_json(in_level({5, 1.6, 1})));
  EXPECT_EQ(tuned["doors"][0]["center"], Json::parse("[-2, 0.55, -3]"));
  EXPECT_EQ(tuned["doors"][0]["yaw_deg"], -90);

  // The designer pins a probe beside the landmark, and tunes whatever the scene also writes.
  const Vec3 landmark = center_and_volume_of(triangles_of_part(level, "Mirror/Turn/Landmark")).first;
  tuned["bake"]["pinned_probes"] = Json::array({to_json(landmark + Vec3(0, -0.4, -1.5))});
  tuned["bake"]["quality"] = "draft";
  tuned["materials"]["Oak"] = 0.123456789;
  tuned["states"]["alarm"]["fade_s"] = 2;
  tuned["categories"].erase("weapons");
  tuned["level"]["meshes"][0]["unit_m"] = 1;
  tuned["doors"][0].update({{"material", "glass"}, {"state", "alarm"}});
  tuned["sources"][0].update({{"name", "Big bell"}, {"gain_db", -7.5}, {"category", "speech"}});
  tuned["listeners"][0]["yaw_deg"] = 12;
  write_file(file, format_json(tuned));
  cli_output({"bake", file});
  cli_output({"export", file});
  run_script("hear_hall");

  // An editor that is started with a script reports leaks of its own as it ends, even in an empty project.
  const ChildResult edited = godot({"--editor", "--script", "res://tests/edit_hall.gd"});
  EXPECT_EQ(edited.exit_status, 0);
  EXPECT_THAT(edited.output, HasSubstr("Finished"));
  EXPECT_THAT(edited.errors, testing::Not(testing::ContainsRegex("Earshot|res://")));
  tuned["doors"][0]["center"][0] = -3;
  tuned["sources"][0]["position"][1] = 2;
  EXPECT_EQ(Json::parse(read_file(file)), tuned);
  EXPECT_THAT(cli_output({"info", file}), HasSubstr("current"));
}

}  // namespace
}  // namespace earshot
