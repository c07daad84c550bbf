#include "core/level/importer/assimp/assimp_reader.h"

#include <assimp/DefaultIOSystem.h>
#include <assimp/MemoryIOWrapper.h>
#include <assimp/commonMetaData.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <fmt/format.h>

#include <assimp/DefaultLogger.hpp>
#include <assimp/Importer.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <utility>

#include "core/base/error.h"
#include "core/base/text_encoding.h"
#include "core/level/importer/assimp/plain_files.h"

namespace earshot {
namespace {

class OneFileReplaced final : public Assimp::DefaultIOSystem {
 public:
  OneFileReplaced(std::string name, std::string bytes, SourceFiles& sources)
      : name_(std::move(name)), bytes_(std::move(bytes)), sources_(sources) {}

  Assimp::IOStream* Open(const char* name, const char* mode) override {
    if (ComparePaths(name, name_.c_str()))
      return new Assimp::MemoryIOStream(reinterpret_cast<const uint8_t*>(bytes_.data()), bytes_.size());
    sources_.note(utf8_to_path(name));
    return DefaultIOSystem::Open(name, mode);
  }

 private:
  std::string name_;
  std::string bytes_;
  SourceFiles& sources_;
};

/// Watches Assimp's log, which is the only place where Assimp reports that it has dropped faces.
class DroppedFaceDetector final : public Assimp::LogStream {
 public:
  DroppedFaceDetector() {
    Assimp::DefaultLogger::create(nullptr, Assimp::Logger::NORMAL, 0)->attachStream(this, severities);
  }
  DroppedFaceDetector(const DroppedFaceDetector&) = delete;
  DroppedFaceDetector& operator=(const DroppedFaceDetector&) = delete;
  ~DroppedFaceDetector() override {
    Assimp::DefaultLogger::get()->detachStream(this, severities);
    Assimp::DefaultLogger::kill();
  }

  void write(const char* message) override {
    for (const char* sign : {"*out-of-range indices*", "*vertices were dropped*"}) {
      is_damaged |= matches_pattern(message, sign);
    }
  }

  bool is_damaged = false;

 private:
  static constexpr unsigned severities = Assimp::Logger::Warn | Assimp::Logger::Err;
};

glm::dmat4 to_glm(const aiMatrix4x4& matrix) {
  return {glm::transpose(glm::make_mat4(&matrix.a1))};
}

class AssimpScene {
 public:
  AssimpScene(const aiScene& scene, MeshBuilder& builder)
      : scene_(scene), builder_(builder), shapes_(scene.mNumMeshes) {}

  /// Adds the materials. `looks` replaces what Assimp knows of them, unless it is null.
  void add_materials(const std::map<std::string, MaterialLook>* looks) {
    for (const aiMaterial* material : std::span(scene_.mMaterials, scene_.mNumMaterials)) {
      const std::string name = material->GetName().C_Str();
      MaterialLook look;
      if (looks == nullptr && name != default_material_name) look = look_in(*material);
      if (looks != nullptr && looks->contains(name)) look = looks->at(name);
      builder_.add_material(name, std::move(look));
    }
  }

  void add_node(const aiNode& node, const NodePlacement& placement) {
    for (const unsigned index : std::span(node.mMeshes, node.mNumMeshes)) add_mesh(index, placement);
    for (const aiNode* child : std::span(node.mChildren, node.mNumChildren)) {
      std::string_view name = child->mName.C_Str();
      const bool is_hidden = name.ends_with(hidden_node_suffix);
      if (is_hidden) name.remove_suffix(hidden_node_suffix.size());
      NodePlacement placed = placement.child(name);
      placed.flags.is_hidden |= is_hidden;
      placed.to_file *= to_glm(child->mTransformation);
      add_node(*child, placed);
    }
  }

  glm::dmat4 root_to_file{1};

 private:
  static MaterialLook look_in(const aiMaterial& material) {
    MaterialLook look;
    if (aiString texture; material.GetTexture(aiTextureType_DIFFUSE, 0, &texture) == aiReturn_SUCCESS)
      look.texture = texture_name_of(texture.C_Str());
    if (aiColor3D color; material.Get(AI_MATKEY_COLOR_DIFFUSE, color) == aiReturn_SUCCESS)
      look.color = Vec3(color.r, color.g, color.b);
    return look;
  }

  static Shape shape_of(const aiMesh& mesh) {
    Shape shape;
    for (const aiVector3D& point : std::span(mesh.mVertices, mesh.mNumVertices))
      shape.points.emplace_back(point.x, point.y, point.z);
    for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces))
      shape.add_polygon({face.mIndices, face.mNumIndices}, 0);
    return shape;
  }

  [[nodiscard]] glm::dmat4 to_file(const aiNode& node) const {
    return node.mParent == nullptr ? root_to_file : to_file(*node.mParent) * to_glm(node.mTransformation);
  }

  void add_mesh(unsigned index, NodePlacement placement) {
    const aiMesh& mesh = *scene_.mMeshes[index];
    if (!shapes_[index]) shapes_[index] = std::make_shared<Shape>(shape_of(mesh));
    std::shared_ptr<const Shape> shape = shapes_[index];
    if (mesh.HasBones()) {
      Skin skin(*shape);
      for (const aiBone* bone : std::span(mesh.mBones, mesh.mNumBones)) {
        const aiNode* joint = scene_.mRootNode->FindNode(bone->mName);
        if (joint == nullptr) continue;
        const glm::dmat4 posed = to_file(*joint) * to_glm(bone->mOffsetMatrix);
        for (const aiVertexWeight& weight : std::span(bone->mWeights, bone->mNumWeights))
          skin.add_weight(weight.mVertexId, weight.mWeight, posed);
      }
      shape = std::make_shared<Shape>(std::move(skin).posed(std::exchange(placement.to_file, glm::dmat4(1))));
    }
    builder_.add(std::move(shape), placement, mesh.mName.C_Str(), {mesh.mMaterialIndex});
  }

  const aiScene& scene_;
  MeshBuilder& builder_;
  std::vector<std::shared_ptr<const Shape>> shapes_;
};

/// Assimp puts a Collada file's unit and axes into the root node, which has no transform of its own.
void read_collada_header(const aiScene& scene, MeshFile& file) {
  const glm::mat3 declared(to_glm(scene.mRootNode->mTransformation));
  file.declared_unit_m = glm::length(declared[0]);
  if (file.declared_unit_m > 0) file.declared_axes = declared / file.declared_unit_m;
}

[[noreturn]] void fail_to_read(const Assimp::Importer& importer, bool is_collada) {
  const std::string_view detail = importer.GetErrorString();
  if (matches_pattern(detail, "*bad_alloc*")) throw std::bad_alloc();
  if (matches_pattern(detail, "*invalid data index*") || matches_pattern(detail, "*out of range*"))
    throw Error("is damaged: some of its faces use vertices that it does not have; export it again");
  if (matches_pattern(detail, "*no suitable reader*"))
    throw Error("cannot be read as a mesh, because its format is not known; export it as FBX, glTF, OBJ or Collada");
  throw Error(
      fmt::format("is damaged, or uses a feature of {} that cannot be read; export it as FBX or glTF (detail: {})",
                  is_collada ? "Collada" : "its format", detail));
}

}  // namespace

MeshFile read_with_assimp(std::string bytes, const std::filesystem::path& file, SourceFiles& sources) {
  const std::string extension = ascii_lowercase(path_to_utf8(file.extension()));
  MeshBuilder builder;
  std::optional<PlainObj> obj;
  if (extension == ".obj") {
    obj = plain_obj(decode_stored_text(bytes), file.parent_path(), sources, builder.file.warnings);
    bytes = std::move(obj->text);
  }
  if (extension == ".dae") bytes = plain_collada(decode_stored_text(bytes), builder);

  DroppedFaceDetector detector;
  Assimp::Importer importer;
  importer.SetIOHandler(new OneFileReplaced(path_to_utf8(file), std::move(bytes), sources));
  importer.SetPropertyBool(AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES, true);
  importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
  const aiScene* scene = importer.ReadFile(path_to_utf8(file), aiProcess_ValidateDataStructure);
  if (scene == nullptr || scene->mRootNode == nullptr) fail_to_read(importer, extension == ".dae");
  if (detector.is_damaged)
    throw Error("is damaged: some of its faces use vertices that it does not have; export it again");

  AssimpScene reader(*scene, builder);
  aiString format;
  if (scene->mMetaData != nullptr) scene->mMetaData->Get(AI_METADATA_SOURCE_FORMAT, format);
  if (matches_pattern(format.C_Str(), "*Collada*")) {
    read_collada_header(*scene, builder.file);
  } else {
    reader.root_to_file = to_glm(scene->mRootNode->mTransformation);
  }
  reader.add_materials(obj ? &obj->looks : nullptr);
  reader.add_node(*scene->mRootNode, {.to_file = reader.root_to_file});
  return std::move(builder).finish();
}

}  // namespace earshot
