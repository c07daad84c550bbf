// Picking: finds what is under the pointer in the viewport.
#pragma once

#include <QPointF>

#include "widgets/model/session.h"

namespace earshot {

inline Vec2 pixel_of(QPointF point) {
  return {point.x(), point.y()};
}

/// Something that can be clicked: an object, or a point of a selected object's path or shape.
struct Marker {
  enum class Kind : uint8_t {
    listener,
    source,
    path_point,
    volume,
    pinned_probe,
    override_volume,
    handle,
    door,
    soundscape
  };

  Kind kind;
  Selected what;
  Vec3 position;
  Vec2 pixel;
  std::string name;
  Handle drags_along = Handle::all;
  bool is_behind_wall = false;
};

/// Returns whether no surface that the cutaway leaves lies between the camera and the point.
bool is_in_sight(const Session& session, const Cutaway& cutaway, Vec3 point);

/// Returns whether the lines of an object at this position are drawn: it is not hidden, and it is selected or in the
/// section box.
bool is_drawn(const Session& session, const ObjectId& id, Vec3 position);

/// Returns the markers that are drawn. Unless it is selected, an object is left out if it is outside the section box,
/// in a room of another storey that cannot be seen, or behind a wall while the user walks. A hidden object is always
/// left out.
std::vector<Marker> visible_markers(const Session& session);
/// Returns those of the visible markers that are not locked.
std::vector<Marker> pickable_markers(const Session& session);
std::optional<Marker> marker_at(const Session& session, Vec2 pixel);
std::optional<uint32_t> probe_at(const Session& session, Vec2 pixel);

/// Returns the ray through the pixel, starting where it enters the part of the level that the cutaway leaves visible.
std::optional<Ray> visible_ray(const Session& session, Vec2 pixel);

/// Returns the first surface under the pixel that the cutaway does not hide, with its normal facing the camera.
std::optional<Hit> surface_at(const Session& session, Vec2 pixel);

/// The names by which the Materials and the Parts panels know a surface. The part's name may be empty.
struct SurfaceNames {
  std::string material;
  std::string part;
};
std::optional<SurfaceNames> surface_names_at(const Session& session, Vec2 pixel);

/// Returns the position for an object dropped on this pixel: `height_m` above a floor, or slightly out from a wall.
Vec3 place_at(const Session& session, Vec2 pixel, float height_m);

/// Returns the selection's gizmo, or nullopt if the gizmo mode does not apply. For example, a single source cannot be
/// scaled.
std::optional<Gizmo> gizmo_of(const Session& session);

/// Returns the position of the heatmap slice's drag handle. Returns nullopt if the slice is hidden, or if it could only
/// move along the view direction.
std::optional<Vec3> slice_handle(const Session& session);

}  // namespace earshot
