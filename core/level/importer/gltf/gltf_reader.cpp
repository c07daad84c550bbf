#include "core/level/importer/gltf/gltf_reader.h"

#include <fmt/format.h>

#include <glm/gtc/color_space.hpp>
#include <glm/gtc/quaternion.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <set>

#include "core/base/text_encoding.h"
#include "core/level/importer/common/mesh_builder.h"
#include "core/level/importer/gltf/gltf_primitive.h"

namespace earshot {
namespace {

/// Works in single precision, whose rounding is part of the hashes in released bakes. `rotation` is a quaternion.
glm::dmat4 transform_from(Vec3 translation, glm::vec4 rotation, Vec3 scale) {
  const glm::mat4 turn = glm::mat4_cast(glm::quat(rotation.w, rotation.x, rotation.y, rotation.z));
  return glm::scale(glm::translate(glm::mat4(1), translation) * turn, scale);
}

glm::dmat4 transform_of(const Gltf& node) {
  if (node.contains("matrix")) return glm::make_mat4(node.at("matrix").get<std::array<float, 16>>().data());
  return transform_from(glm::make_vec3(node.value("translation", std::array<float, 3>{}).data()),
                        glm::make_vec4(node.value("rotation", std::array<float, 4>{0, 0, 0, 1}).data()),
                        glm::make_vec3(node.value("scale", std::array<float, 3>{1, 1, 1}).data()));
}

std::string name_of(const Gltf& object) {
  const Gltf& name = member_of(object, "name");
  return name.is_string() ? name.get<std::string>() : "";
}

class GltfScene {
 public:
  GltfScene(std::string_view bytes, const std::filesystem::path& file, SourceFiles& sources)
      : file_(bytes, file, sources) {
    int unnamed = 0;
    for (const Gltf& material : member_of(file_.root(), "materials")) {
      MaterialLook look = look_of(material);
      std::string name = name_of(material);
      look.is_unnamed = trimmed(name).empty();
      if (look.is_unnamed) name = fmt::format("Unnamed {} in {}", ++unnamed, valid_utf8(path_to_utf8(file.stem())));
      builder_.add_material(name, std::move(look));
    }
    for (const Gltf& node : member_of(file_.root(), "nodes")) {
      for (const Gltf& lower : member_of(extension_of(node, "MSFT_lod"), "ids"))
        lower_details_.insert(&file_.entry("nodes", lower));
    }
  }

  MeshFile read() && {
    for (const Gltf& root : root_nodes()) place(file_.entry("nodes", root), {});
    for (const auto& [node, placement] : mesh_nodes_) add_mesh(*node, placement);
    for (const Gltf& scene : member_of(file_.root(), "scenes")) {
      for (const Gltf& index : member_of(scene, "nodes")) {
        const Gltf& node = file_.entry("nodes", index);
        if (!transforms_.contains(&node) && (node.contains("mesh") || node.contains("children")))
          builder_.warn_about(name_of(node), "only the default scene is read, so objects of other scenes are left out");
      }
    }
    return std::move(builder_).finish();
  }

 private:
  /// Returns the default scene's nodes. For a file with no scene, returns the nodes that have no parent.
  [[nodiscard]] Gltf root_nodes() const {
    const Gltf& root = file_.root();
    if (!member_of(root, "scenes").empty()) return member_of(file_.entry("scenes", root.value("scene", 0)), "nodes");
    std::set<size_t> roots;
    for (size_t node = 0; node < member_of(root, "nodes").size(); ++node) roots.insert(node);
    for (const Gltf& node : member_of(root, "nodes")) {
      for (const Gltf& child : member_of(node, "children")) roots.erase(child.get<size_t>());
    }
    return roots;
  }

  /// Returns the name of the image that a material's reference to a texture leads to. A broken reference has no name.
  [[nodiscard]] std::string image_name(const Gltf& reference) const {
    const auto entry_or_null = [&](const std::string& list, const Gltf& index) {
      const bool is_listed = index.is_number_unsigned() && index < member_of(file_.root(), list).size();
      return is_listed ? &file_.entry(list, index) : nullptr;
    };
    const Gltf* texture = entry_or_null("textures", member_of(reference, "index"));
    if (texture == nullptr) return "";
    const Gltf* image = entry_or_null("images", member_of(*texture, "source"));
    for (const Gltf& extension : member_of(*texture, "extensions")) {
      if (image == nullptr) image = entry_or_null("images", member_of(extension, "source"));
    }
    if (image == nullptr) return name_of(*texture);
    const Gltf& uri = member_of(*image, "uri");
    const bool has_file = uri.is_string() && !uri.get_ref<const std::string&>().starts_with("data:");
    return texture_name_of(has_file ? decoded_uri(uri.get<std::string>()) : name_of(*image));
  }

  [[nodiscard]] MaterialLook look_of(const Gltf& material) const {
    const Gltf& metallic = member_of(material, "pbrMetallicRoughness");
    const Gltf& specular = extension_of(material, "KHR_materials_pbrSpecularGlossiness");
    MaterialLook look;
    for (const Gltf* reference : {&member_of(metallic, "baseColorTexture"), &member_of(specular, "diffuseTexture"),
                                  &member_of(material, "normalTexture")}) {
      if (look.texture.empty()) look.texture = image_name(*reference);
    }
    for (const Gltf* factor : {&member_of(specular, "diffuseFactor"), &member_of(metallic, "baseColorFactor")}) {
      if (!factor->is_array() || factor->size() < 3 || !std::ranges::all_of(*factor, &Gltf::is_number)) continue;
      // glTF stores linear colours.
      look.color = glm::convertLinearToSRGB(glm::make_vec3(factor->get<std::array<float, 3>>().data()));
    }
    return look;
  }

  void place(const Gltf& node, const NodePlacement& parent) {
    NodePlacement placement = parent.child(name_of(node));
    placement.to_file *= transform_of(node);
    placement.flags.is_hidden |= member_of(extension_of(node, "KHR_node_visibility"), "visible") == false;
    placement.flags.is_lower_detail |= lower_details_.contains(&node);
    transforms_.emplace(&node, placement.to_file);
    if (node.contains("mesh")) mesh_nodes_.emplace_back(&node, placement);
    for (const Gltf& child : member_of(node, "children")) place(file_.entry("nodes", child), placement);
  }

  /// Returns a primitive's triangles, with its morph targets applied at `weights`.
  Shape read_shape(const Gltf& primitive, const std::vector<double>& weights) {
    const GltfPrimitive data(file_, primitive);
    std::vector<double> numbers = data.attribute("POSITION", 3);
    if (numbers.empty()) return {};
    const Gltf& targets = member_of(primitive, "targets");
    for (size_t target = 0; target < std::min(targets.size(), weights.size()); ++target) {
      if (weights[target] == 0 || !targets.at(target).contains("POSITION")) continue;
      const std::vector<double> offsets = read_accessor(file_, targets.at(target).at("POSITION"), 3);
      for (size_t number = 0; number < std::min(numbers.size(), offsets.size()); ++number)
        numbers[number] += weights[target] * offsets[number];
    }
    Shape shape{std::vector<Vec3>(numbers.size() / 3)};
    for (size_t point = 0; point < shape.points.size(); ++point)
      shape.points[point] = glm::make_vec3(&numbers[3 * point]);
    const std::vector<uint32_t> corners = data.triangle_corners(shape.points.size());
    for (size_t first = 0; first + 2 < corners.size(); first += 3) shape.add_polygon({&corners[first], 3}, 0);
    return shape;
  }

  Shape posed(Shape shape, const Gltf& primitive, const Gltf& skin, const glm::dmat4& unskinned) {
    std::vector<double> inverse_binds;
    if (skin.contains("inverseBindMatrices")) inverse_binds = read_accessor(file_, skin.at("inverseBindMatrices"), 16);
    std::vector<glm::dmat4> joints;
    for (const Gltf& index : skin.at("joints")) {
      const Gltf& node = file_.entry("nodes", index);
      const size_t first = 16 * joints.size();
      joints.push_back((transforms_.contains(&node) ? transforms_.at(&node) : transform_of(node)) *
                       (first < inverse_binds.size() ? glm::make_mat4(&inverse_binds[first]) : glm::dmat4(1)));
    }
    const GltfPrimitive data(file_, primitive);
    Skin posing(std::move(shape));
    for (int set = 0; primitive.at("attributes").contains(fmt::format("JOINTS_{}", set)); ++set) {
      const std::vector<double> numbers = data.attribute(fmt::format("JOINTS_{}", set), 4);
      const std::vector<double> weights = data.attribute(fmt::format("WEIGHTS_{}", set), 4);
      for (uint32_t place = 0; place < std::min(numbers.size(), weights.size()); ++place) {
        if (const uint32_t joint = index_from(numbers[place]); joint < joints.size())
          posing.add_weight(place / 4, weights[place], joints[joint]);
      }
    }
    return std::move(posing).posed(unskinned);
  }

  /// Returns the transforms of a node's GPU instances, or one identity if it has none.
  std::vector<glm::dmat4> instances_of(const Gltf& node) {
    const Gltf& attributes = member_of(extension_of(node, "EXT_mesh_gpu_instancing"), "attributes");
    if (attributes.empty()) return {glm::dmat4(1)};
    const size_t count = file_.entry("accessors", attributes.front()).at("count");
    const auto read_all = [&](const char* name, size_t components) {
      if (!attributes.contains(name)) return std::vector<double>();
      std::vector<double> numbers = read_accessor(file_, attributes.at(name), components);
      if (numbers.size() != count * components)
        throw Error("is damaged: the lists of a node's instances differ in length; export it again");
      return numbers;
    };
    const std::vector<double> translations = read_all("TRANSLATION", 3);
    const std::vector<double> rotations = read_all("ROTATION", 4);
    const std::vector<double> scales = read_all("SCALE", 3);
    std::vector<glm::dmat4> transforms(count);
    for (size_t one = 0; one < count; ++one) {
      transforms[one] = transform_from(
          translations.empty() ? glm::dvec3(0) : glm::make_vec3(&translations[3 * one]),
          rotations.empty() ? glm::dvec4(0, 0, 0, 1) : glm::normalize(glm::make_vec4(&rotations[4 * one])),
          scales.empty() ? glm::dvec3(1) : glm::make_vec3(&scales[3 * one]));
    }
    return transforms;
  }

  void add_mesh(const Gltf& node, const NodePlacement& placement) {
    const Gltf& mesh = file_.entry("meshes", node.at("mesh"));
    const auto weights = node.value("weights", mesh.value("weights", std::vector<double>()));
    const std::vector<glm::dmat4> instances = instances_of(node);
    int number = 0;
    for (const Gltf& primitive : mesh.at("primitives")) {
      // The part of a node with no name is named after its mesh, and the primitives are numbered if there are several.
      const bool is_numbered = !placement.is_named && !name_of(mesh).empty() && mesh.at("primitives").size() > 1;
      const std::string name = is_numbered ? fmt::format("{}-{}", name_of(mesh), number++) : name_of(mesh);
      std::shared_ptr<const Shape>& shared = shapes_[{&primitive, weights}];
      if (!shared) shared = std::make_shared<Shape>(read_shape(primitive, weights));
      std::vector<uint32_t> materials;
      if (primitive.contains("material")) {
        static_cast<void>(file_.entry("materials", primitive.at("material")));
        materials.push_back(primitive.at("material"));
      }
      NodePlacement placed = placement;
      if (node.contains("skin")) {
        placed.to_file = glm::dmat4(1);
        const Gltf& skin = file_.entry("skins", node.at("skin"));
        builder_.add(std::make_shared<Shape>(posed(*shared, primitive, skin, placement.to_file)), placed, name,
                     materials);
        continue;
      }
      for (const glm::dmat4& instance : instances) {
        placed.to_file = placement.to_file * instance;
        builder_.add(shared, placed, name, materials);
      }
    }
  }

  GltfFile file_;
  MeshBuilder builder_;
  std::set<const Gltf*> lower_details_;
  std::map<const Gltf*, glm::dmat4> transforms_;
  std::vector<std::pair<const Gltf*, NodePlacement>> mesh_nodes_;
  std::map<std::pair<const Gltf*, std::vector<double>>, std::shared_ptr<const Shape>> shapes_;
};

}  // namespace

MeshFile read_gltf(std::string_view bytes, const std::filesystem::path& file, SourceFiles& sources) {
  try {
    return GltfScene(bytes, file, sources).read();
  } catch (const Gltf::exception& problem) {
    const std::string_view message = problem.what();
    throw Error(fmt::format("is not valid glTF: a value is missing or of the wrong type ({}); export it again",
                            message.substr(message.find("] ") + 2)));
  }
}

}  // namespace earshot
