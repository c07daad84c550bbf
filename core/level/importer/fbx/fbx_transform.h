#pragma once

#include "core/level/importer/fbx/fbx_objects.h"

namespace earshot {

/// A model's transform to the file's space, as Autodesk's FBX SDK defines it. The default is that of the scene's root.
class FbxTransform {
 public:
  FbxTransform() = default;
  FbxTransform(const FbxProperties& model, const FbxTransform& parent);

  glm::dmat4 of_model{1};     ///< The transform that the model's children and skin clusters build on.
  glm::dmat4 of_geometry{1};  ///< Includes the geometric transform, which applies only to the model's own geometry.
  glm::dmat4 geometric{1};

 private:
  /// The linear part of `of_model` is the product of these three matrices. The inherit types combine them differently.
  glm::dmat3 rotation_{1};
  glm::dmat3 inherited_scale_{1};
  glm::dmat3 own_scale_{1};
};

}  // namespace earshot
