#include "core/level/importer/fbx/fbx_reader.h"

#include <set>
#include <utility>

#include "core/level/importer/common/mesh_builder.h"
#include "core/level/importer/fbx/fbx_geometry.h"

namespace earshot {
namespace {

void read_unit_and_axes(const FbxProperties& settings, MeshFile& file) {
  file.declared_unit_m = static_cast<float>(settings.number("UnitScaleFactor", 1)) / 100;
  glm::mat3 axes(0);
  int world_axis = 0;
  for (const std::string key : {"CoordAxis", "UpAxis", "FrontAxis"}) {
    const auto file_axis = static_cast<int>(std::min(index_from(settings.number(key, world_axis)), 2U));
    axes[file_axis][world_axis++] = settings.number(key + "Sign", 1) < 0 ? -1 : 1;
  }
  if (glm::determinant(axes) != 0) file.declared_axes = axes;
}

std::string texture_file_of(const FbxObject& texture) {
  // A layered texture has no file of its own.
  const std::vector<const FbxObject*> layers = texture.inputs_of("Texture");
  const FbxRecord& record = *(layers.empty() ? texture : *layers.front()).record;
  const std::string_view relative = record["RelativeFilename"].text(0);
  return texture_name_of(relative.empty() ? record["FileName"].text(0) : relative);
}

/// A material's texture is its colour map, or else the first map that it has.
MaterialLook look_of(const FbxObject& material) {
  MaterialLook look;
  if (material.properties.find("DiffuseColor") != nullptr) look.color = material.properties.vector("DiffuseColor");
  for (const auto& [input, property] : material.inputs) {
    if (!input->record->name.ends_with("Texture")) continue;
    const std::string name = texture_file_of(*input);
    if (name.empty()) continue;
    const bool is_color = matches_pattern(property, "*diffuse*") || matches_pattern(property, "*base*color*");
    if (is_color || look.texture.empty()) look.texture = name;
    if (is_color) break;
  }
  return look;
}

class FbxScene {
 public:
  explicit FbxScene(const FbxRecord& file) : objects_(connect_fbx_objects(file)) {
    read_unit_and_axes({&file["GlobalSettings"]["Properties70"]}, builder_.file);
    for (const auto& [id, object] : objects_) {
      if (object.kind != "DisplayLayer" || object.properties.number("Show", 1) != 0) continue;
      for (const FbxObject* model : object.inputs_of("Model")) in_hidden_layers_.insert(model);
    }
  }

  MeshFile read() && {
    place_children(objects_.at(0), {}, {});
    for (const PlacedModel& placed : models_) add_geometries(placed);
    for (const auto& [id, object] : objects_) {
      if (object.record->name == "Model" && !transforms_.contains(&object) && !object.inputs_of("Geometry").empty())
        builder_.warn_about(NodePlacement().child(object.name).path, "an object that is not in the scene is left out");
    }
    return std::move(builder_).finish();
  }

 private:
  struct PlacedModel {
    const FbxObject* model;
    NodePlacement placement;
    FbxTransform transform;
  };

  void place_children(const FbxObject& parent, const NodePlacement& placement, const FbxTransform& transform) {
    const bool is_lod_group = parent.kind == "LodGroup" || !parent.inputs_of("NodeAttribute", "LodGroup").empty();
    bool is_first = true;
    for (const FbxObject* model : parent.inputs_of("Model")) {
      const FbxProperties& properties = model->properties;
      PlacedModel placed{model, placement.child(model->name), FbxTransform(properties, transform)};
      PartFlags& flags = placed.placement.flags;
      if (properties.number("Visibility Inheritance", 1) == 0) flags.is_hidden = false;
      // Which level of detail is visible depends only on where the camera stood during the export.
      flags.is_hidden |=
          in_hidden_layers_.contains(model) || (!is_lod_group && properties.number("Visibility", 1) == 0);
      flags.is_lower_detail |= is_lod_group && !std::exchange(is_first, false);
      transforms_.emplace(model, placed.transform);
      if (!model->inputs_of("Geometry").empty()) {
        // The Show property hides only the model itself, and not its children.
        models_.emplace_back(placed).placement.flags.is_hidden |= !is_lod_group && properties.number("Show", 1) == 0;
      }
      place_children(*model, placed.placement, placed.transform);
    }
  }

  std::vector<uint32_t> materials_of(const FbxObject& model) {
    std::vector<uint32_t> numbers;
    for (const FbxObject* material : model.inputs_of("Material")) {
      const auto [entry, is_new] = materials_.try_emplace(material);
      if (is_new) entry->second = builder_.add_material(material->name, look_of(*material));
      numbers.push_back(entry->second);
    }
    return numbers;
  }

  void add_mesh(const FbxObject& geometry, const PlacedModel& placed) {
    std::shared_ptr<const Shape>& shared = shapes_[&geometry];
    if (!shared) shared = std::make_shared<Shape>(read_fbx_shape(geometry));
    std::shared_ptr<const Shape> shape = shared;
    NodePlacement placement = placed.placement;
    if (const std::vector<const FbxObject*> skins = geometry.inputs_of("Deformer", "Skin"); skins.empty()) {
      placement.to_file = placed.transform.of_geometry;
    } else {
      shape = std::make_shared<Shape>(pose_fbx_shape(*shared, *skins.front(), placed.transform, transforms_));
      const std::string_view method = (*skins.front()->record)["SkinningType"].text(0);
      if (method == "DualQuaternion" || method == "Blend")
        builder_.warn_about(placement.path,
                            "a dual quaternion skin is posed as a linear one, which is thinner where it bends");
    }
    if (!geometry.inputs_of("Deformer", "VertexCacheDeformer").empty())
      builder_.warn_about(placement.path, "a vertex cache is not read, so its mesh has its undeformed shape");
    builder_.add(std::move(shape), placement, geometry.name, materials_of(*placed.model));
  }

  void add_geometries(const PlacedModel& placed) {
    for (const FbxObject* geometry : placed.model->inputs_of("Geometry")) {
      const std::string_view kind = geometry->kind;
      if (kind == "Mesh") {
        add_mesh(*geometry, placed);
      } else if (kind != "Line" && kind != "NurbsCurve" && kind != "Shape") {
        builder_.warn_about(placed.placement.path, "a free-form surface is left out; export it as polygons");
      }
    }
  }

  FbxObjects objects_;
  MeshBuilder builder_;
  std::set<const FbxObject*> in_hidden_layers_;
  std::vector<PlacedModel> models_;
  std::map<const FbxObject*, FbxTransform> transforms_;
  std::map<const FbxObject*, std::shared_ptr<const Shape>> shapes_;
  std::map<const FbxObject*, uint32_t> materials_;
};

}  // namespace

MeshFile read_fbx(std::string_view bytes) {
  const FbxRecord file = parse_fbx(bytes);
  return FbxScene(file).read();
}

}  // namespace earshot
