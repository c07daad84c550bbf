#include "core/level/importer/assimp_reader.h"

#include <assimp/DefaultIOSystem.h>
#include <assimp/MemoryIOWrapper.h>
#include <assimp/commonMetaData.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <fmt/format.h>

#include <assimp/Importer.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <list>

#include "core/base/error.h"
#include "core/base/files.h"
#include "core/level/importer/gltf_check.h"

namespace earshot {
namespace {

constexpr size_t max_triangles = 50'000'000;

std::string lowercase_extension(const std::filesystem::path& file) {
  return ascii_lowercase(path_to_utf8(file.extension()));
}

/// Hands OBJ files over as plain UTF-8: Assimp drops the first line of one that starts with a byte-order mark.
class DecodingFileSystem final : public Assimp::DefaultIOSystem {
 public:
  Assimp::IOStream* Open(const char* name, const char* mode) override {
    const std::filesystem::path file = utf8_to_path(name);
    if (lowercase_extension(file) != ".obj" || !Exists(name)) return DefaultIOSystem::Open(name, mode);
    const std::string& text = texts_.emplace_back(decode_text(read_file(file)) + '\n');
    return new Assimp::MemoryIOStream(reinterpret_cast<const uint8_t*>(text.data()), text.size());
  }

 private:
  std::list<std::string> texts_;
};

glm::dmat4 to_glm(const aiMatrix4x4& matrix) {
  return {glm::transpose(glm::make_mat4(&matrix.a1))};
}

template <typename T>
T metadata_or(const aiScene& scene, const std::string& key, const T& fallback) {
  T value = fallback;
  return scene.mMetaData != nullptr && scene.mMetaData->Get(key, value) ? value : fallback;
}

/// Assimp applies neither the unit nor the axes of an FBX file.
void read_fbx_header(const aiScene& scene, MeshFile& file) {
  file.declared_unit_m = metadata_or(scene, "UnitScaleFactor", 1.0F) / 100;
  glm::mat3 axes(0);
  int world_axis = 0;
  for (const std::string key : {"CoordAxis", "UpAxis", "FrontAxis"}) {
    const int file_axis = std::clamp(metadata_or<int32_t>(scene, key, world_axis), 0, 2);
    axes[file_axis][world_axis++] = metadata_or<int32_t>(scene, key + "Sign", 1) < 0 ? -1 : 1;
  }
  if (glm::determinant(axes) != 0) file.declared_axes = axes;
}

/// Assimp puts a Collada file's unit and axes into the root node, which has no transform of its own.
void read_collada_header(const aiScene& scene, MeshFile& file) {
  const glm::mat3 declared(to_glm(scene.mRootNode->mTransformation));
  file.declared_unit_m = glm::length(declared[0]);
  if (file.declared_unit_m > 0) file.declared_axes = declared / file.declared_unit_m;
}

void add_instance(const aiMesh& source, const glm::dmat4& transform, Mesh& mesh) {
  const bool mirrored = glm::determinant(transform) < 0;
  for (const aiFace& face : std::span(source.mFaces, source.mNumFaces)) {
    if (face.mNumIndices != 3) continue;
    Triangle triangle{};
    for (size_t corner = 0; corner < 3; ++corner) {
      const aiVector3D& vertex = source.mVertices[face.mIndices[corner]];
      triangle[corner] = Vec3(transform * glm::dvec4(vertex.x, vertex.y, vertex.z, 1));
      if (glm::any(glm::isnan(triangle[corner])) || glm::any(glm::isinf(triangle[corner]))) {
        throw Error(fmt::format("the mesh \"{}\" has a vertex that is not a finite number", source.mName.C_Str()));
      }
    }
    if (mirrored) std::swap(triangle[1], triangle[2]);
    mesh.triangles.push_back(triangle);
    mesh.triangle_materials.push_back(source.mMaterialIndex);
  }
  if (mesh.triangles.size() > max_triangles) throw Error(fmt::format("has more than {} triangles", max_triangles));
}

void add_node(const aiScene& scene, const aiNode& node, const glm::dmat4& transform, Mesh& mesh) {
  for (const unsigned index : std::span(node.mMeshes, node.mNumMeshes)) {
    add_instance(*scene.mMeshes[index], transform, mesh);
  }
  for (const aiNode* child : std::span(node.mChildren, node.mNumChildren)) {
    add_node(scene, *child, transform * to_glm(child->mTransformation), mesh);
  }
}

}  // namespace

MeshFile read_with_assimp(const std::filesystem::path& file) {
  const std::string extension = lowercase_extension(file);
  if (extension == ".gltf" || extension == ".glb") check_gltf_extensions(file);

  Assimp::Importer importer;
  importer.SetIOHandler(new DecodingFileSystem);
  importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, false);
  importer.SetPropertyBool(AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES, true);
  importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
  const aiScene* scene = importer.ReadFile(path_to_utf8(file), aiProcess_Triangulate | aiProcess_ValidateDataStructure);
  if (scene == nullptr || scene->mRootNode == nullptr) {
    throw Error(
        fmt::format("cannot be read as a mesh (FBX, glTF, GLB, OBJ or Collada): {}", importer.GetErrorString()));
  }

  MeshFile result;
  glm::dmat4 root = to_glm(scene->mRootNode->mTransformation);
  const std::string format = metadata_or(*scene, AI_METADATA_SOURCE_FORMAT, aiString()).C_Str();
  if (format.find("FBX") != std::string::npos) read_fbx_header(*scene, result);
  if (format.find("Collada") != std::string::npos) {
    read_collada_header(*scene, result);
    root = glm::dmat4(1);
  }
  add_node(*scene, *scene->mRootNode, root, result.mesh);
  if (result.mesh.triangles.empty()) throw Error("has no triangles");
  for (const aiMaterial* material : std::span(scene->mMaterials, scene->mNumMaterials)) {
    const std::string name = decode_text(trimmed(material->GetName().C_Str()));
    result.mesh.material_names.push_back(name.empty() ? AI_DEFAULT_MATERIAL_NAME : name);
  }
  return result;
}

}  // namespace earshot
