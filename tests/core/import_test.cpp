#include <fmt/format.h>

#include "core/level/level.h"
#include "tests/support/expect.h"
#include "tests/support/scratch.h"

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
  return import_level(std::span(&mesh, 1));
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

TEST(Import, AByteOrderMarkCostsNoVertex) {
  const ScratchFolder folder;
  expect_far_corner({folder.write("a.obj", fmt::format("\xEF\xBB\xBF{}", triangle_obj))}, {0, 200, 300});
}

TEST(Import, RefusalsNameTheFileAndTheCause) {
  const ScratchFolder folder;
  const auto refusal = [&](std::string_view name, std::string_view bytes) {
    return refusal_of([&] { import_one({folder.write(name, bytes)}); });
  };
  EXPECT_THAT(refusal("noise.fbx", "this is no mesh at all"), HasSubstr("noise.fbx: cannot be read as a mesh"));
  EXPECT_THAT(refusal("lines.obj", "v 0 0 0\nv 1 0 0\nl 1 2\n"), HasSubstr("lines.obj: has no triangles"));
  EXPECT_THAT(refusal("far.obj", "v 0 0 0\nv 1e9 0 0\nv 0 1 0\nf 1 2 3\n"), HasSubstr("far.obj: reaches more than"));
  EXPECT_THAT(refusal("many.gltf",
                      triangle_gltf(folder, R"([{"mesh": 0}])", R"("extensionsUsed": ["EXT_mesh_gpu_instancing"],)")),
              HasSubstr("many.gltf: uses the glTF extension EXT_mesh_gpu_instancing"));
}

}  // namespace
}  // namespace earshot
