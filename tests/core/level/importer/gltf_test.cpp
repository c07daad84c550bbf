#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>

#include "core/base/formats/json_text.h"
#include "tests/core/level/importer/imported.h"
#include "tests/support/cli.h"
#include "tests/support/scenes.h"

namespace earshot {
namespace {

/// Writes a glTF file whose one node has the triangle (0, 0, 0), (1, 0, 0), (0, 2, 3).
class GltfImport : public testing::Test {
 protected:
  GltfImport() { primitive()["attributes"]["POSITION"] = add_accessor<float>({0, 0, 0, 1, 0, 0, 0, 2, 3}, "VEC3", 3); }

  Json& primitive() { return root["meshes"][0]["primitives"][0]; }

  size_t add_view(std::string_view bytes) {
    root["bufferViews"].push_back({{"buffer", 0}, {"byteOffset", buffer_.size()}, {"byteLength", bytes.size()}});
    buffer_ += bytes;
    return root["bufferViews"].size() - 1;
  }

  template <typename T>
  size_t add_accessor(const std::vector<T>& numbers, const std::string& type, size_t count) {
    const int integer_type = sizeof(T) == 1 ? 5121 : 5122;
    const Json accessor{{"bufferView", add_view(bytes_of(numbers))},
                        {"componentType", std::is_integral_v<T> ? integer_type : 5126},
                        {"type", type},
                        {"count", count}};
    root["accessors"].push_back(accessor);
    return root["accessors"].size() - 1;
  }

  [[nodiscard]] Level level() const {
    folder.write("a.bin", buffer_);
    return as_new_level(folder.write("a.gltf", root.dump()));
  }

  ScratchFolder folder;
  Json root =
      Json::parse(R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"name": "A", "mesh": 0}],
                              "buffers": [{"uri": "a.bin"}]})");

 private:
  std::string buffer_;
};

TEST_F(GltfImport, VisibilityMorphsUnnamedMaterialsAndQuantizationAreRead) {
  EXPECT_EQ(as_new_level(mesh_fixture("vis.gltf")).mesh.triangles.size(), 12);
  EXPECT_EQ(as_new_level(mesh_fixture("morph.gltf")).bounds().size().y, 6);
  EXPECT_EQ(as_new_level(mesh_fixture("quant.gltf")).mesh.triangles.size(), 2);
  const Level unnamed = as_new_level(mesh_fixture("unnamed.gltf"));
  ASSERT_THAT(unnamed.mesh.material_names, testing::ElementsAre("Unnamed 1 in unnamed", "Unnamed 2 in unnamed"));
  EXPECT_NEAR(unnamed.look_of("Unnamed 2 in unnamed").color.value_or(Vec3(0)).g, 1, 1e-3);
}

TEST_F(GltfImport, AnUnnamedMaterialKeepsWhatAnOlderProjectChoseForIt) {
  const Level unnamed = as_new_level(mesh_fixture("unnamed.gltf"));
  Project project;
  project.tuning.materials = {{"DefaultMaterial", "carpet"}, {"Unnamed 2 in unnamed", "glass"}};
  EXPECT_EQ(unnamed.material_named("Unnamed 1 in unnamed", project).name, "carpet");
  EXPECT_EQ(unnamed.material_named("Unnamed 2 in unnamed", project).name, "glass");
}

TEST_F(GltfImport, NormalizedStridedAndSparsePositionsAreDecoded) {
  const size_t positions = add_accessor<int16_t>({0, 0, 0, 9, 32767, 0, 0, 9, 0, -32768, 0, 9}, "VEC3", 3);
  root["bufferViews"].back()["byteStride"] = 8;
  root["accessors"][positions]["normalized"] = true;
  primitive()["attributes"]["POSITION"] = positions;
  expect_level_bounds(level(), {0, -1, 0}, {1, 0, 0});
  const Json sparse{{"count", 1},
                    {"indices", {{"bufferView", add_view("\1")}, {"componentType", 5121}}},
                    {"values", {{"bufferView", add_view(bytes_of(std::array<int16_t, 3>{0, 0, 32767}))}}}};
  root["accessors"][positions]["sparse"] = sparse;
  expect_level_bounds(level(), {0, -1, 0}, {0, 0, 1});
}

TEST_F(GltfImport, InstancesComeBeforeTheNodesOwnTransform) {
  const Json attributes{{"TRANSLATION", add_accessor<float>({0, 0, 0, 10, 0, 0}, "VEC3", 2)},
                        {"ROTATION", add_accessor<float>({0, 0, 0, 1, 0, 1, 0, 0}, "VEC4", 2)}};
  root["nodes"][0]["extensions"]["EXT_mesh_gpu_instancing"]["attributes"] = attributes;
  root["nodes"][0]["scale"] = {2, 1, 1};
  expect_level_bounds(level(), {0, 0, -3}, {20, 2, 3});
}

TEST_F(GltfImport, ANodesWeightsReplaceTheMeshsAndJointsPoseASkin) {
  const size_t offsets = add_accessor<float>({0, 0, 0, 0, 0, 0, 0, 4, 0}, "VEC3", 3);
  primitive()["targets"][0]["POSITION"] = offsets;
  root["meshes"][0]["weights"] = {1};
  root["nodes"][0]["weights"] = {0.5};
  expect_level_bounds(level(), {0, 0, 0}, {1, 4, 3});

  const size_t joints = add_accessor<uint8_t>({0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0}, "VEC4", 3);
  const size_t weights = add_accessor<float>({1, 0, 0, 0, 0.5F, 0.5F, 0, 0, 1, 0, 0, 0}, "VEC4", 3);
  primitive()["attributes"].update({{"JOINTS_0", joints}, {"WEIGHTS_0", weights}});
  root["nodes"][0].update({{"skin", 0}, {"translation", {100, 0, 0}}});
  root["nodes"].push_back({{"children", {2}}, {"translation", {0, 1, 0}}});
  root["nodes"].push_back({{"translation", {8, 0, 0}}});
  root["scenes"][0]["nodes"].push_back(1);
  root["skins"][0]["joints"] = {1, 2};
  expect_level_bounds(level(), {0, 1, 0}, {5, 5, 3});
}

TEST_F(GltfImport, LowerLevelsOfDetailAndOtherScenesAreLeftOut) {
  root["nodes"][0]["extensions"]["MSFT_lod"]["ids"] = {1};
  root["nodes"].push_back({{"name", "Coarse"}, {"mesh", 0}});
  root["nodes"].push_back({{"name", "Cellar"}, {"mesh", 0}});
  root["scenes"] = Json::parse(R"([{"nodes": [0, 1]}, {"nodes": [2]}])");
  EXPECT_THAT(solid_parts_of(level()), testing::ElementsAre("A"));
  EXPECT_THAT(level().warnings, testing::ElementsAre(AllOf(HasSubstr("default scene"), HasSubstr("\"Cellar\""))));
}

TEST_F(GltfImport, DracoDataIsDecompressed) {
  draco::TriangleSoupMeshBuilder soup;
  soup.Start(1);
  const std::array<int16_t, 9> points{0, 0, 0, 500, 0, 0, 0, 600, -700};
  soup.SetAttributeValuesForFace(soup.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_INT16),
                                 draco::FaceIndex(0), points.data(), &points[3], &points[6]);
  draco::EncoderBuffer encoded;
  ASSERT_TRUE(draco::Encoder().EncodeMeshToBuffer(*soup.Finalize(), &encoded).ok());
  const size_t view = add_view({encoded.data(), encoded.size()});
  primitive()["extensions"]["KHR_draco_mesh_compression"] = {{"bufferView", view}, {"attributes", {{"POSITION", 0}}}};
  root["accessors"][0] = {{"componentType", 5122}, {"type", "VEC3"}, {"count", 3}};
  root["nodes"][0]["scale"] = {0.01, 0.01, 0.01};
  expect_level_bounds(level(), {0, 0, -7}, {5, 6, 0});
}

TEST_F(GltfImport, WhatGltfpackWritesIsReadInEveryMode) {
  SKIP_ON_WINDOWS(needs_shell);
  primitive()["attributes"]["POSITION"] =
      add_accessor<float>({0, 0, 0, 4, 0, 0, 0, 3, 0, 4, 0, 0, 4, 3, 1, 0, 3, 0}, "VEC3", 6);
  root["nodes"] = root["scenes"][0]["nodes"] = Json::array();
  for (int node = 0; node < 12; ++node) {
    const double half_turn = 0.3 * node;
    root["nodes"].push_back({{"mesh", 0},
                             {"translation", {7 * node, 0, node}},
                             {"scale", {1, 1 + node / 4.0, 1}},
                             {"rotation", {0, std::sin(half_turn), 0, std::cos(half_turn)}}});
    root["scenes"][0]["nodes"].push_back(node);
  }
  root["buffers"][0]["byteLength"] = 108;
  const Level plain = level();
  for (const std::string options : {"", "-c", "-cc", "-c -noq", "-cc -vpn", "-cf", "-mi", "-cc -mi"}) {
    SCOPED_TRACE(options);
    shell_output(R"(gltfpack -i "$1" -o "$2" $3)", {folder / "a.gltf", folder / "packed.glb", options});
    expect_same_surfaces(as_new_level(folder / "packed.glb"), plain, 0.02F);
  }
}

TEST_F(GltfImport, ARefusalSaysWhatIsWrong) {
  const auto refusal = [&] { return refusal_of([&] { static_cast<void>(level()); }); };
  root["accessors"][0]["count"] = 4;
  EXPECT_THAT(refusal(), HasSubstr("a.gltf: is damaged: an accessor reaches beyond its data"));
  root["bufferViews"][0]["byteLength"] = 48;
  EXPECT_THAT(refusal(), HasSubstr("its buffer \"a.bin\" is cut short"));
  root["nodes"][0]["mesh"] = 3;
  EXPECT_THAT(refusal(), HasSubstr("refers to entry 3 of its meshes, but has only 1"));
  root["nodes"][0]["children"] = {0};
  EXPECT_THAT(refusal(), HasSubstr("an object contains itself"));
}

}  // namespace
}  // namespace earshot
