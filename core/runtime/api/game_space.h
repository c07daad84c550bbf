#pragma once

#include "core/runtime/api/earshot_scene.h"
#include "core/runtime/scene/scene_inputs.h"

namespace earshot::c_api {

/// Converts between a game's axes and units and the scene's space. The conversions from the game throw for a value that
/// is out of range.
struct GameSpace {
  glm::mat3 axes{1};  ///< Turns a direction from Earshot's axes into the game's.
  float units_per_m = 1;

  [[nodiscard]] Vec3 point_from(EarshotVector point, std::string_view name) const;
  /// Returns a unit vector, or `fallback` for a vector of zero length.
  [[nodiscard]] Vec3 direction_from(EarshotVector direction, Vec3 fallback, std::string_view name) const;
  [[nodiscard]] Placement head_from(const EarshotPose* pose) const;
  [[nodiscard]] Placement place_from(const EarshotTransform* transform) const;
};

}  // namespace earshot::c_api
