#pragma once

#include "core/level/importer/common/shape.h"
#include "core/level/importer/fbx/fbx_transform.h"

namespace earshot {

/// Returns a mesh geometry's triangles, with its blend shapes at their stored weights. Faces that are marked as holes
/// are not part of it.
Shape read_fbx_shape(const FbxObject& geometry);

/// Returns the shape in the file's space, posed by the bones of `skin`. `model` is the transform of the shape's model.
Shape pose_fbx_shape(Shape shape, const FbxObject& skin, const FbxTransform& model,
                     const std::map<const FbxObject*, FbxTransform>& bones);

}  // namespace earshot
