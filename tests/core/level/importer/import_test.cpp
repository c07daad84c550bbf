#include <fmt/format.h>

#include <set>

#include "tests/core/level/importer/imported.h"

namespace earshot {
namespace {

// Every file here holds the triangle (0, 0, 0), (100, 0, 0), (0, 200, 300).
constexpr std::string_view triangle_obj = "v 0 0 0\nv 100 0 0\nv 0 200 300\nusemtl Old Stone\nf 1 2 3\n";

constexpr std::string_view triangle_collada = R"(<?xml version="1.0"?>
<COLLADA xmlns="http://www.collada.org/2005/11/COLLADASchema" version="1.4.1">
<asset><unit meter="0.01"/><up_axis>Z_UP</up_axis></asset>
<library_effects><effect id="e"><profile_COMMON><technique sid="t"><lambert/></technique></profile_COMMON></effect>
</library_effects>
<library_materials><material id="m" name="Old Stone"><instance_effect url="#e"/></material></library_materials>
<library_geometries><geometry id="g"><mesh><source id="p">
<float_array id="a" count="9">0 0 0 100 0 0 0 200 300</float_array><technique_common>
<accessor source="#a" count="3" stride="3"><param name="X" type="float"/><param name="Y" type="float"/>
<param name="Z" type="float"/></accessor></technique_common></source>
<vertices id="v"><input semantic="POSITION" source="#p"/></vertices>
<triangles count="1" material="s"><input semantic="VERTEX" source="#v" offset="0"/><p>0 1 2</p></triangles>
</mesh></geometry></library_geometries>
<library_visual_scenes><visual_scene id="w"><node id="n"><instance_geometry url="#g"><bind_material><technique_common>
<instance_material symbol="s" target="#m"/></technique_common></bind_material></instance_geometry></node>
</visual_scene></library_visual_scenes><scene><instance_visual_scene url="#w"/></scene></COLLADA>)";

constexpr std::string_view triangle_fbx = R"(; FBX 7.4.0 project file
FBXHeaderExtension: {
  FBXVersion: 7400
}
GlobalSettings: {
  Properties70: {
    P: "UpAxis", "int", "Integer", "",2
    P: "FrontAxis", "int", "Integer", "",1
    P: "FrontAxisSign", "int", "Integer", "",-1
    P: "UnitScaleFactor", "double", "Number", "",1
  }
}
Objects: {
  Geometry: 1, "Geometry::g", "Mesh" {
    Vertices: *9 {
      a: 0,0,0,100,0,0,0,200,300
    }
    PolygonVertexIndex: *3 {
      a: 0,1,-3
    }
    LayerElementMaterial: 0 {
      MappingInformationType: "AllSame"
      ReferenceInformationType: "IndexToDirect"
      Materials: *1 {
        a: 0
      }
    }
    Layer: 0 {
      LayerElement: {
        Type: "LayerElementMaterial"
        TypedIndex: 0
      }
    }
  }
  Model: 2, "Model::n", "Mesh" {
    Version: 232
  }
  Material: 3, "Material::Old Stone", "" {
    ShadingModel: "phong"
  }
}
Connections: {
  C: "OO",2,0
  C: "OO",1,2
  C: "OO",3,2
}
)";

std::string triangle_gltf(const ScratchFolder& folder, std::string_view nodes, std::string_view extra = "") {
  folder.write("points.bin", bytes_of(std::array<float, 9>{0, 0, 0, 100, 0, 0, 0, 200, 300}));
  return fmt::format(R"({{"asset": {{"version": "2.0"}}, {} "scene": 0, "scenes": [{{"nodes": [0]}}], "nodes": {},
    "meshes": [{{"primitives": [{{"attributes": {{"POSITION": 0}}, "material": 0}}]}}],
    "materials": [{{"name": "Old Stone"}}], "buffers": [{{"uri": "points.bin", "byteLength": 36}}],
    "bufferViews": [{{"buffer": 0, "byteLength": 36}}],
    "accessors": [{{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}}]}})",
                     extra, nodes);
}

std::shared_ptr<const Level> import_one(const MeshReference& mesh) {
  return import_level({.meshes = {mesh}});
}

void expect_far_corner(const MeshReference& mesh, Vec3 expected) {
  const auto level = import_one(mesh);
  ASSERT_EQ(level->mesh.triangles.size(), 1) << mesh.file;
  EXPECT_LT(glm::distance(level->mesh.triangles[0][2], expected), 1e-4) << mesh.file;
  EXPECT_THAT(level->mesh.material_names, testing::ElementsAre("Old Stone")) << mesh.file;
}

TEST(Import, AppliesTheUnitAndUpAxisThatAFileDeclares) {
  const ScratchFolder folder;
  expect_far_corner({folder.write("a.dae", triangle_collada)}, {0, 3, -2});
  expect_far_corner({folder.write("a.fbx", triangle_fbx)}, {0, 3, -2});
  expect_far_corner({folder.write("a.obj", triangle_obj)}, {0, 200, 300});
  expect_far_corner({folder.write("a.gltf", triangle_gltf(folder, R"([{"mesh": 0}])"))}, {0, 200, 300});
}

TEST(Import, TheProjectsUnitAndUpAxisReplaceTheFiles) {
  const ScratchFolder folder;
  for (const auto& file : {folder.write("a.dae", triangle_collada), folder.write("a.fbx", triangle_fbx),
                           folder.write("a.obj", triangle_obj)}) {
    expect_far_corner({file, 0.1F, UpAxis::y}, {0, 20, 30});
    expect_far_corner({file, 0.1F, UpAxis::z}, {0, 30, -20});
  }
}

TEST(Import, PlacesNestedAndMirroredInstancesRightSideOut) {
  const ScratchFolder folder;
  const auto level = import_one({folder.write("a.gltf", triangle_gltf(folder, R"([
    {"translation": [0, 7, 0], "children": [1, 2]}, {"mesh": 0}, {"mesh": 0, "scale": [-2, 1, 1]}])"))});
  ASSERT_EQ(level->mesh.triangles.size(), 2);
  EXPECT_EQ(level->bounds().min, Vec3(-200, 7, 0));
  EXPECT_LT(degrees_between(area_vector(level->mesh.triangles[0]), area_vector(level->mesh.triangles[1])), 0.1);
}

TEST(Import, ByteOrderMarksAndStrayWhiteSpaceChangeNothing) {
  const ScratchFolder folder;
  const std::string gltf = triangle_gltf(folder, R"([{"mesh": 0}])");
  for (const auto& [name, text, corner] : {std::tuple("a.obj", triangle_obj, Vec3(0, 200, 300)),
                                           {"a.gltf", gltf, {0, 200, 300}},
                                           {"a.dae", triangle_collada, {0, 3, -2}},
                                           {"a.fbx", triangle_fbx, {0, 3, -2}}}) {
    for (const std::string& variant : {fmt::format("\xEF\xBB\xBF{}", text), as_utf16(text),
                                       fmt::format("\n  {}\n\n", text), replaced(text, "\n", " \t\r\n\t ")}) {
      expect_far_corner({folder.write(name, variant)}, corner);
    }
  }
  expect_far_corner({folder.write("a.dae", replaced(replaced(triangle_collada, "Z_UP", "\n  Z_UP\n"), "0.01", "0,01"))},
                    {0, 3, -2});
  expect_far_corner(
      {folder.write("a.obj",
                    "v\t0 0 0\rv 100,0 0 0 # east\rv 0 2e2 \\\r+300 1 0 0\rusemtl  Old Stone \rf -3/9 -2//9 -1")},
      {0, 200, 300});
}

TEST(Import, ColladaIsReadAsXmlAndRefusedWhenCutShort) {
  const ScratchFolder folder;
  const std::string commented = replaced(triangle_collada, "Z_UP", "<!-- a > b, <up_axis> -->\n Z_UP ");
  expect_far_corner({folder.write("a.dae", commented)}, {0, 3, -2});
  const std::string cut = commented.substr(0, commented.rfind("</"));
  EXPECT_THAT(refusal_of([&] { import_mesh_file(folder.write("cut.dae", cut)); }), HasSubstr("cut.dae: is cut short"));
}

TEST(Import, FindsBuffersByEscapedPathsAndIgnoresWhatOnlyConcernsLooks) {
  const ScratchFolder folder;
  const std::string gltf =
      triangle_gltf(folder, R"([{"mesh": 0}])", R"("textures": [{"extensions": {"EXT_texture_webp": {"source": 0}}}],
    "images": [{"uri": "gone.webp"}], "extensionsRequired": ["EXT_texture_webp", "KHR_materials_unlit", "KHR_texture_basisu"],)");
  std::filesystem::rename(folder / "points.bin", folder / "my café.bin");
  const std::string textured =
      replaced(gltf, R"("name": "Old Stone")", R"("name": "Old Stone", "emissiveTexture": {"index": 0})");
  expect_far_corner({folder.write("a.gltf", replaced(textured, "points.bin", "my%20caf%C3%A9.bin"))}, {0, 200, 300});
}

TEST(Import, PartsKeepTheirWholeNamesAndAMissingMaterialFileWarns) {
  const ScratchFolder folder;
  const MeshFile obj = import_mesh_file(folder.write(
      "a.obj",
      "mtllib gone.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\no Wall North 1\nusemtl Brick\nf 1 2 3\nusemtl Rug\nf 1 3 2\n"
      "o Tree\ng leaves\nf 1 2 3\no Wall North 1\nusemtl Brick\nf 1 2 3\n"));
  std::multiset<std::string> found;
  size_t triangle = 0;
  for (const MeshPart& part : obj.parts) {
    for (const size_t end = triangle + part.triangle_count; triangle < end; ++triangle) {
      found.insert(part.path + ": " + obj.mesh.material_names[obj.mesh.triangle_materials[triangle]]);
    }
  }
  EXPECT_THAT(found, testing::ElementsAre("Tree/leaves: Rug", "Wall North 1: Brick", "Wall North 1: Brick",
                                          "Wall North 1: Rug"));
  EXPECT_THAT(obj.warnings, testing::ElementsAre(HasSubstr("a.obj: its material file \"gone.mtl\" is missing")));
  const MeshFile gltf = import_mesh_file(folder.write(
      "a.gltf", triangle_gltf(folder, R"([{"name": "Yard", "children": [1]}, {"name": "Oak 2", "mesh": 0}])")));
  EXPECT_EQ(gltf.parts.at(0).path, "Yard/Oak 2");
}

TEST(Import, RefusalsNameTheFileAndTheCause) {
  const ScratchFolder folder;
  const auto refusal = [&](std::string_view name, std::string_view bytes) {
    return refusal_of([&] { import_one({folder.write(name, bytes)}); });
  };
  EXPECT_THAT(refusal("noise.fbx", "this is no mesh at all"), HasSubstr("noise.fbx: cannot be read as a mesh"));
  EXPECT_THAT(refusal("lines.obj", "v 0 0 0\nv 1 0 0\nl 1 2\n"), HasSubstr("lines.obj: has no triangles"));
  EXPECT_THAT(refusal("far.obj", "v 0 0 0\nv 1e9 0 0\nv 0 1 0\nf 1 2 3\n"), HasSubstr("far.obj: reaches more than"));
  EXPECT_THAT(refusal("short.obj", "v 0 0 0\nv 1 0\n"), HasSubstr("short.obj: line 2: a vertex needs three"));
  EXPECT_THAT(refusal("lost.obj", "v 0 0 0\nf 1 2 3\n"), HasSubstr("lost.obj: line 2: a face uses vertex 3"));
  EXPECT_THAT(refusal("stage.usdz", "PK"),
              HasSubstr("stage.usdz: is USD, which cannot be read; export it as glTF or FBX"));
  EXPECT_THAT(refusal("old.ace", "ACE"), HasSubstr("old.ace: is a Project Acoustics bake, whose format is closed"));
  EXPECT_THAT(refusal("big.glb", "version https://git-lfs.github.com/spec/v1\n"), HasSubstr("Git LFS pointer"));
  const std::string gltf = triangle_gltf(folder, R"([{"mesh": 0}])");
  EXPECT_THAT(refusal("lost.gltf", replaced(gltf, "points.bin", "gone.bin")),
              HasSubstr("\"gone.bin\", which is missing"));
  EXPECT_THAT(
      refusal("odd.gltf", triangle_gltf(folder, R"([{"mesh": 0}])", R"("extensionsRequired": ["ACME_voxels"],)")),
      HasSubstr("odd.gltf: requires the glTF extension ACME_voxels"));
  folder.write("indices.bin", bytes_of(std::array<uint32_t, 6>{0, 1, 2, 0, 1, 7}));
  std::string indexed = replaced(gltf, R"("material": 0)", R"("material": 0, "indices": 1)");
  indexed = replaced(indexed, R"(.bin", "byteLength": 36})",
                     R"(.bin", "byteLength": 36}, {"uri": "indices.bin", "byteLength": 24})");
  indexed = replaced(indexed, R"(0, "byteLength": 36})", R"(0, "byteLength": 36}, {"buffer": 1, "byteLength": 24})");
  indexed = replaced(indexed, R"("VEC3"})",
                     R"("VEC3"}, {"bufferView": 1, "componentType": 5125, "count": 6, "type": "SCALAR"})");
  EXPECT_THAT(refusal("holed.gltf", indexed), HasSubstr("holed.gltf: is damaged: some of its faces"));
  folder.write("points.bin", bytes_of(std::array<float, 9>{0, 0, 0, infinity, 0, 0, 0, 200, 300}));
  EXPECT_THAT(refusal("endless.gltf", gltf), HasSubstr("not a finite number"));
}

}  // namespace
}  // namespace earshot
