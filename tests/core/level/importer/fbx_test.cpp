#include "tests/core/level/importer/imported.h"

namespace earshot {
namespace {

/// Writes text FBX files in metres. Geometry 9 is a floor from the origin to x = 4 and z = 2.
class FbxImport : public testing::Test {
 protected:
  void add_object(const std::string& header, const std::string& properties = "", const std::string& records = "") {
    objects_ += fmt::format("{} {{\n Properties70: {{\n{} }}\n{}\n}}\n", header, properties, records);
  }
  void add_model(int id, const std::string& name, int parent, const std::string& properties = "",
                 bool has_floor = true) {
    add_object(fmt::format(R"(Model: {}, "Model::{}", "{}")", id, name, has_floor ? "Mesh" : "Null"), properties);
    connect(id, parent);
    if (has_floor) connect(9, id);
  }
  void connect(int from, int to) { connections += fmt::format("C: \"OO\",{},{}\n", from, to); }
  static std::string property(const std::string& name, const std::string& values) {
    return fmt::format("P: \"{}\", \"\", \"\", \"\",{}\n", name, values);
  }

  [[nodiscard]] std::string text() const {
    return fmt::format(R"(FBXHeaderExtension: {{ FBXVersion: 7400 }}
GlobalSettings: {{ Properties70: {{ {} }} }}
Objects: {{
Geometry: 9, "Geometry::Slab", "Mesh" {{
  Vertices: *12 {{ a: 0,0,0,4,0,0,4,0,2,0,0,2 }}
  PolygonVertexIndex: *4 {{ a: 0,3,2,-2 }}
}}
{}}}
Connections: {{ {} }})",
                       property("UnitScaleFactor", "100"), objects_, connections);
  }
  [[nodiscard]] Level level() const { return as_new_level(folder.write("a.fbx", text())); }

  ScratchFolder folder;
  std::string connections;

 private:
  std::string objects_;
};

TEST_F(FbxImport, AChildDoesNotInheritTheGeometricTransform) {
  expect_same_surfaces(as_new_level(mesh_fixture("child.fbx")), as_new_level(mesh_fixture("control.fbx")), 1e-3F,
                       false);
}

TEST_F(FbxImport, APostRotationIsInvertedAndTheInheritTypeCounts) {
  expect_level_bounds(as_new_level(mesh_fixture("post.fbx")), {-2, 0, 0}, {0, 0, 4});
  expect_level_bounds(as_new_level(mesh_fixture("inherit.fbx")), {0, 0, -12}, {2, 0, 0});
  const std::string text = read_file(mesh_fixture("inherit.fbx"), max_text_file_bytes);
  const auto with_type = [&](const std::string& type) {
    return as_new_level(folder.write("a.fbx", replaced(text, R"("enum", "", "",0)", R"("enum", "", "",)" + type)));
  };
  expect_level_bounds(with_type("1"), {0, 0, -4}, {6, 0, 0});
  expect_level_bounds(with_type("2"), {0, 0, -4}, {2, 0, 0});
}

TEST_F(FbxImport, PivotsOffsetsAndTheRotationOrderPlaceAModel) {
  add_model(1, "Wall", 0,
            property("ScalingPivot", "4,0,0") + property("Lcl Scaling", "2,1,1") + property("RotationPivot", "0,0,2") +
                property("Lcl Rotation", "90,90,0") + property("RotationOrder", "3") +
                property("RotationOffset", "0,10,0"));
  // Scaling gives x from -4 to 4. About the pivot, Y then turns that to z, and X turns z to -y.
  expect_level_bounds(level(), {-2, 6, 2}, {0, 14, 2});
}

TEST_F(FbxImport, APreRotationCountsOnlyWhileRotationIsActive) {
  add_model(1, "Off", 0, property("PreRotation", "0,90,0") + property("RotationActive", "0"));
  expect_level_bounds(level(), {0, 0, 0}, {4, 0, 2});
  add_model(2, "On", 0, property("PreRotation", "0,90,0") + property("RotationActive", "1"));
  expect_level_bounds(level(), {0, 0, -4}, {4, 0, 2});
}

TEST_F(FbxImport, EachInstanceHasItsOwnMaterials) {
  EXPECT_NEAR(area_of_material(as_new_level(mesh_fixture("rooms.fbx")), "Carpet"), 126, 0.01);
}

TEST_F(FbxImport, HiddenObjectsLayersAndLowerLevelsOfDetailAreLeftOut) {
  EXPECT_THAT(solid_parts_of(as_new_level(mesh_fixture("hidden.fbx"))), testing::ElementsAre("Shell"));
  add_model(1, "Group", 0, property("Visibility", "0"), false);
  add_model(2, "Inherits", 1);
  add_model(3, "Apart", 1, property("Visibility Inheritance", "0"));
  add_model(4, "NotShown", 0, property("Show", "0"));
  add_model(5, "InLayer", 0);
  add_object(R"(CollectionExclusive: 20, "DisplayLayer::Old", "DisplayLayer")", property("Show", "0"));
  connect(5, 20);
  add_object(R"(Model: 6, "Model::Statue", "LodGroup")");
  connect(6, 0);
  add_model(7, "Near", 6, property("Visibility", "0"));
  add_model(8, "Far", 6);
  EXPECT_THAT(solid_parts_of(level()), testing::ElementsAre("Group/Apart", "Statue/Near"));
}

TEST_F(FbxImport, BlendShapesAndBonesGiveTheStoredPose) {
  add_model(1, "Floor", 0);
  add_object(R"(Deformer: 20, "Deformer::", "BlendShape")");
  add_object(R"(Deformer: 21, "SubDeformer::Lift", "BlendShapeChannel")", "", "DeformPercent: 50");
  add_object(R"(Geometry: 22, "Geometry::Lift", "Shape")", "", "Indexes: *1 { a: 2 }\nVertices: *3 { a: 0,6,0 }");
  connect(20, 9);
  connect(21, 20);
  connect(22, 21);
  expect_level_bounds(level(), {0, 0, 0}, {4, 3, 2});

  add_model(2, "Bone", 0, property("Lcl Translation", "11,0,0"), false);
  add_object(R"(Deformer: 30, "Deformer::", "Skin")");
  add_object(R"(Deformer: 31, "SubDeformer::", "Cluster")", "",
             "Indexes: *2 { a: 1,2 }\nWeights: *2 { a: 1,1 }\nTransform: *16 { a: 1,0,0,0,0,1,0,0,0,0,1,0,-4,0,0,1 }");
  connect(30, 9);
  connect(31, 30);
  connect(2, 31);
  expect_level_bounds(level(), {0, 0, 0}, {11, 3, 2});
}

TEST_F(FbxImport, AMaterialBringsItsColourAndItsColourMap) {
  add_model(1, "Box001", 0);
  add_object(R"(Material: 20, "Material::Material #481", "")", property("DiffuseColor", "1,0.5,0"));
  add_object(R"(Texture: 21, "Texture::Map #1", "")", "", R"(RelativeFilename: "maps\metal_normal.png")");
  add_object(R"(Texture: 22, "Texture::Map #2", "")", "", R"(RelativeFilename: "..\maps\T_Brick_02_D.tga")");
  connect(20, 1);
  connections += R"(C: "OP",21,20, "NormalMap" C: "OP",22,20, "DiffuseColor")";
  EXPECT_EQ(level().look_of("Material #481").color, Vec3(1, 0.5F, 0));
  const AcousticMaterial material = level().material_named("Material #481", {});
  EXPECT_EQ(material.name, "brick");
  EXPECT_EQ(material.describe_clue(), "texture T_Brick_02_D.tga");
}

TEST_F(FbxImport, WhatCannotBeReadIsNamedAndARefusalGivesItsRemedy) {
  add_model(1, "Floor", 0);
  add_model(2, "Dome", 0, "", false);
  add_object(R"(Geometry: 20, "Geometry::", "NurbsSurface")");
  connect(20, 2);
  EXPECT_THAT(level().warnings, testing::ElementsAre(AllOf(HasSubstr("free-form surface"), HasSubstr("\"Dome\""))));
  const auto refusal = [&](const std::string& bytes) {
    return refusal_of([&] { import_mesh_file(folder.write("a.fbx", bytes)); });
  };
  EXPECT_THAT(refusal(replaced(text(), "7400", "6100")),
              HasSubstr("a.fbx: is FBX 6.1, which is too old to be read; export"));
  EXPECT_THAT(refusal(text().substr(0, text().size() - 9)), HasSubstr("a.fbx: is cut short"));
  EXPECT_THAT(refusal(replaced(text(), "0,3,2,-2", "0,7,2,-2")), HasSubstr("use vertices that it does not have"));
  connect(1, 2);
  connect(2, 1);
  EXPECT_THAT(refusal(text()), HasSubstr("an object contains itself"));
}

TEST_F(FbxImport, FilesOfMayaAndMaxMatchTheirOwnObjExports) {
  if (!exists(outside_data("fbx"))) GTEST_SKIP() << "The files of real exporters are not beside the checkout";
  for (const std::string name : {"max_geometry_transform_7700", "maya_pivots_7500", "maya_post_rotate_order_7500"}) {
    SCOPED_TRACE(name);
    const auto level_of = [](const std::string& file) {
      return import_level({.meshes = {{outside_data("fbx/" + file), 1.0F, UpAxis::y}}});
    };
    expect_same_surfaces(*level_of(name + "_binary.fbx"), *level_of(name.substr(0, name.size() - 5) + ".obj"), 1e-3F,
                         false);
  }
  EXPECT_TRUE(import_mesh_file(outside_data("fbx/maya_cube_hidden_7500_binary.fbx")).parts.at(0).flags.is_hidden);
  EXPECT_GT(as_new_level(outside_data("fbx/max_instanced_material_7700_binary.fbx")).mesh.material_names.size(), 2);
  const std::string whole = read_file(outside_data("fbx/blender_300_ngon_e_7400_binary.fbx"), max_mesh_file_bytes);
  EXPECT_THAT(as_new_level(folder.write("e.fbx", whole)).warnings, testing::IsEmpty());
  EXPECT_THAT(refusal_of([&] { import_mesh_file(folder.write("e.fbx", whole.substr(0, whole.size() / 2))); }),
              HasSubstr("e.fbx: is cut short"));
}

}  // namespace
}  // namespace earshot
