// A model's own transform is calculated in single precision, and ignores values too small to matter. That rounding is
// part of the hashes in released bakes.
#include "core/level/importer/fbx/fbx_transform.h"

#include <glm/gtc/matrix_transform.hpp>

namespace earshot {
namespace {

constexpr float negligible = std::numeric_limits<float>::epsilon();

Vec3 unless_negligible(Vec3 vector, float neutral) {
  return glm::dot(vector - neutral, vector - neutral) <= negligible ? Vec3(neutral) : vector;
}

glm::mat4 moved_by(Vec3 offset) {
  return glm::translate(glm::mat4(1), unless_negligible(offset, 0));
}

glm::mat4 scaled_by(Vec3 factors) {
  return glm::scale(glm::mat4(1), unless_negligible(factors, 1));
}

/// `order` is an FBX rotation order, which lists the axes in the order in which they are applied.
glm::mat4 rotated_by(Vec3 angles_deg, double order = 0) {
  constexpr std::array<std::array<int, 3>, 6> orders{
      {{0, 1, 2}, {0, 2, 1}, {1, 2, 0}, {1, 0, 2}, {2, 0, 1}, {2, 1, 0}}};
  const auto [first, second, third] = orders.at(order > 0 && order < 6 ? static_cast<size_t>(order) : 0);
  angles_deg = unless_negligible(angles_deg, 0);
  glm::mat4 product(1);
  for (const int axis : {third, second, first}) {
    if (std::abs(angles_deg[axis]) <= negligible) continue;
    const float angle = glm::radians(angles_deg[axis]);
    const int across = (axis + 1) % 3;
    const int up = (axis + 2) % 3;
    glm::mat4 rotation(1);
    rotation[across][across] = rotation[up][up] = std::cos(angle);
    rotation[across][up] = std::sin(angle);
    rotation[up][across] = -std::sin(angle);
    product *= rotation;
  }
  return product;
}

/// How a model combines its parent's scale with its own rotation.
enum class InheritType : uint8_t { scale_along_own_axes, scale_along_parent_axes, no_parent_scale };

InheritType inherit_type_of(const FbxProperties& model) {
  const double type = model.number("InheritType", 1);
  if (type == 0) return InheritType::scale_along_own_axes;
  return type == 2 ? InheritType::no_parent_scale : InheritType::scale_along_parent_axes;
}

}  // namespace

FbxTransform::FbxTransform(const FbxProperties& model, const FbxTransform& parent) {
  const bool has_rotation_space =
      model.number("RotationActive", 1) != 0 && model.number("RotationSpaceForLimitOnly", 0) == 0;
  const glm::mat4 before = rotated_by(has_rotation_space ? model.vector("PreRotation") : Vec3(0));
  const glm::mat4 turn =
      rotated_by(model.vector("Lcl Rotation"), has_rotation_space ? model.number("RotationOrder", 0) : 0);
  const glm::mat4 after = glm::transpose(rotated_by(has_rotation_space ? model.vector("PostRotation") : Vec3(0)));
  const glm::mat4 scale = scaled_by(model.vector("Lcl Scaling", 1));
  const Vec3 rotation_pivot = model.vector("RotationPivot");
  const Vec3 scaling_pivot = model.vector("ScalingPivot");
  const glm::mat4 local = moved_by(model.vector("Lcl Translation")) * moved_by(model.vector("RotationOffset")) *
                          moved_by(rotation_pivot) * before * turn * after * moved_by(-rotation_pivot) *
                          moved_by(model.vector("ScalingOffset")) * moved_by(scaling_pivot) * scale *
                          moved_by(-scaling_pivot);
  const auto with_geometric = [&](const glm::mat4& transform) {
    return glm::dmat4(transform * moved_by(model.vector("GeometricTranslation")) *
                      rotated_by(model.vector("GeometricRotation")) * scaled_by(model.vector("GeometricScaling", 1)));
  };
  geometric = with_geometric(glm::mat4(1));
  of_model = parent.of_model * glm::dmat4(local);
  of_geometry = parent.of_model * with_geometric(local);

  const glm::dmat3 own_rotation(before * turn * after);
  const glm::dmat3 parent_scale = parent.inherited_scale_ * parent.own_scale_;
  rotation_ = parent.rotation_ * own_rotation;
  own_scale_ = glm::dmat3(scale);
  const InheritType type = inherit_type_of(model);
  inherited_scale_ = type == InheritType::no_parent_scale ? parent.inherited_scale_ : parent_scale;
  // Every type gives the plain product of the matrices if the scale that is inherited is the parent's, and is uniform.
  if (inherited_scale_ == parent_scale && parent_scale == glm::dmat3(parent_scale[0][0])) return;
  if (type == InheritType::scale_along_parent_axes) {
    inherited_scale_ = glm::transpose(own_rotation) * parent_scale * own_rotation;
    return;
  }
  const glm::dvec4 position = of_model[3];
  of_model = glm::dmat4(rotation_ * inherited_scale_ * own_scale_);
  of_model[3] = position;
  of_geometry = of_model * geometric;
}

}  // namespace earshot
