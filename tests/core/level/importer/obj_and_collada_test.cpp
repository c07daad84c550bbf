#include "tests/core/level/importer/imported.h"

namespace earshot {
namespace {

TEST(PolygonImport, ADoorwayAndAWindowStayOpenInEveryFormat) {
  EXPECT_NEAR(area_of_material(as_new_level(mesh_fixture("blocked.obj")), "part"), 15.36, 1e-3);
  EXPECT_NEAR(total_area_of(as_new_level(mesh_fixture("wall.fbx"))), 15.36, 1e-3);
  EXPECT_NEAR(total_area_of(as_new_level(mesh_fixture("l-floor.obj"))), 48, 1e-3);
  const Level window = as_new_level(mesh_fixture("window.dae"));
  EXPECT_NEAR(total_area_of(window), 52, 1e-3);
  EXPECT_TRUE(window.geometry->is_clear({3, 1.5F, -1}, {3, 1.5F, 1}));
}

TEST(PolygonImport, APolygonWhoseEdgesCrossIsNamed) {
  const ScratchFolder folder;
  EXPECT_THAT(as_new_level(folder.write("a.obj", "v 0 0 0\nv 2 2 0\nv 2 0 0\nv 0 2 0\no Bow\nf 1 2 3 4\n")).warnings,
              testing::ElementsAre(AllOf(HasSubstr("edges cross"), HasSubstr("\"Bow\""))));
}

TEST(ObjImport, TheMaterialFileGivesTexturesAndColours) {
  const ScratchFolder folder;
  folder.write(
      "my walls.mtl",
      "newmtl m1\r\n\tKd 1 0.5 0\r\nmap_Kd -s 2 2 1 C:\\maps\\old_carpet.png\r\nnewmtl m2\nmap_Kd oak floor.jpg");
  const Level level = as_new_level(folder.write(
      "a.obj", "mtllib my walls.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl m1\nf 1 2 3\nusemtl m2\nf 1 3 2\n"));
  EXPECT_EQ(level.look_of("m1").color, Vec3(1, 0.5F, 0));
  EXPECT_EQ(level.material_named("m1", {}).name, "carpet");
  EXPECT_EQ(level.look_of("m2").texture, "oak floor.jpg");
}

class ColladaImport : public testing::Test {
 protected:
  [[nodiscard]] Level level() const { return as_new_level(folder.write("a.dae", text)); }
  void change(std::string_view from, std::string_view to) { text = replaced(text, from, to); }

  ScratchFolder folder;
  std::string text = read_file(mesh_fixture("window.dae"), max_text_file_bytes);
};

TEST_F(ColladaImport, FansAndStripsAreNotTakenForOutlines) {
  change("<p>0 8 9 1</p><ph><p>0 1 2 3</p><h>4 5 6 7</h></ph>", "<p>4 0 1 2 3 0</p><p>0 8 9 1</p>");
  change("polygons", "trifans");
  EXPECT_NEAR(total_area_of(level()), 18 + 36, 1e-3);
  change("<p>4 0 1 2 3 0</p><p>0 8 9 1</p>", "<p>8 9 0 1 3 2</p>");
  change("trifans", "tristrips");
  EXPECT_NEAR(total_area_of(level()), 18 + 36, 1e-3);
}

TEST_F(ColladaImport, AHiddenNodeIsLeftOutAndWhatCannotBeReadIsNamed) {
  change("</visual_scene>", R"(<node name="Old"><node name="Plan"><instance_geometry url="#g"/></node>
    <extra><technique profile="FCOLLADA"><visibility>0</visibility></technique></extra></node>
    <node name="Annex"><instance_geometry url="annex.dae#g"/></node></visual_scene>)");
  EXPECT_THAT(solid_parts_of(level()), testing::ElementsAre("Wall"));
  EXPECT_EQ(level().parts.back().part.path, "Old/Plan");
  EXPECT_THAT(level().warnings, testing::ElementsAre(AllOf(HasSubstr("in another file"), HasSubstr("\"Annex\""))));
  change("<p>0 8 9 1</p>", "<p>0 8 19 1</p>");
  EXPECT_THAT(refusal_of([&] { static_cast<void>(level()); }), HasSubstr("use vertices that it does not have"));
}

TEST_F(ColladaImport, EachInstanceHasItsOwnMaterials) {
  const auto instance_of = [](std::string_view material) {
    return fmt::format(R"(<instance_geometry url="#g"><bind_material><technique_common>
      <instance_material symbol="Brick" target="#{}"/></technique_common></bind_material></instance_geometry>)",
                       material);
  };
  change("<polygons ", R"(<polygons material="Brick" )");
  change("<library_geometries>", R"(<library_effects><effect id="e"/></library_effects><library_materials>
    <material id="Brick"><instance_effect url="#e"/></material><material id="Rug"><instance_effect url="#e"/></material>
    </library_materials><library_geometries>)");
  change(R"(<instance_geometry url="#g"/>)",
         instance_of("Brick") + "</node><node>" + instance_of("Rug") + "</node><node>" + instance_of("Rug"));
  EXPECT_NEAR(area_of_material(level(), "Brick"), 52, 1e-3);
  EXPECT_NEAR(area_of_material(level(), "Rug"), 104, 1e-3);
}

TEST_F(ColladaImport, AMorphHasItsStoredWeight) {
  const size_t start = text.find("<geometry");
  std::string target = text.substr(start, text.find("</library_geometries>") - start);
  for (const char id : {'g', 'p', 'a', 'v'}) target = replaced(target, std::string{id, '"'}, std::string{id, '2', '"'});
  change("</library_geometries>", replaced(target, "6 3 0 0 3 0", "6 7 0 0 7 0") + R"(</library_geometries>
    <library_controllers><controller id="c"><morph source="#g">
    <source id="t"><IDREF_array count="1">g2</IDREF_array></source><source id="w"><float_array count="1">0.5</float_array></source>
    <targets><input semantic="MORPH_TARGET" source="#t"/><input semantic="MORPH_WEIGHT" source="#w"/></targets>
    </morph></controller></library_controllers>)");
  change(R"(<instance_geometry url="#g"/>)", R"(<instance_controller url="#c"/>)");
  expect_level_bounds(level(), {0, 0, 0}, {6, 5, 6});
  change(">0.5<", ">0<");
  expect_level_bounds(level(), {0, 0, 0}, {6, 3, 6});
}

}  // namespace
}  // namespace earshot
