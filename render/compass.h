// The axis gizmo and the scale bar in the viewport's lower right corner.
#pragma once

#include "render/camera.h"
#include "render/overlay.h"

namespace earshot {

/// The size of the corner that the two take up.
inline constexpr Vec2 compass_corner_px{130, 135};

/// Returns the direction of the gizmo's ball under the pixel, if there is one.
std::optional<Vec3> compass_ball_at(const Camera& camera, Vec2 pixel);

/// In a perspective view, the scale bar holds at the distance of the camera's pivot.
void draw_compass(const Camera& camera, std::optional<Vec2> pointer, Overlay& overlay);

}  // namespace earshot
