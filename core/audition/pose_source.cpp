#include "core/audition/pose_source.h"

namespace earshot {

std::optional<SourcePlacement> VisitPoses::placement_of(const ObjectId& source, double /*time_s*/) const {
  if (source != visit_.source_id) return std::nullopt;
  return SourcePlacement{visit_.source, visit_.category};
}

void point_along(Vec3 forward, Cone& cone) {
  cone.yaw_deg = yaw_of(forward);
  cone.pitch_deg = glm::degrees(std::asin(std::clamp(forward.y, -1.0F, 1.0F)));
}

Source placed_source(Source source, const PoseSource& poses, double time_s) {
  if (const auto placement = poses.placement_of(source.id, time_s)) {
    source.stand_at(placement->position);
    source.category = placement->category.value_or(source.category);
    source.gain_db = placement->gain_db.value_or(source.gain_db);
    if (source.cone && placement->forward) point_along(*placement->forward, *source.cone);
  }
  return source;
}

Vec3 source_position(const Source& source, const PoseSource& poses, double time_s, const Geometry* geometry) {
  if (const auto placement = poses.placement_of(source.id, time_s)) return placement->position;
  if (!source.follow || geometry == nullptr) return source.position_at(time_s);
  return position_heard(source, poses.listener_at(time_s), time_s, *geometry);
}

Hearing hearing_of(const Source& source, const PoseSource& poses, double time_s, Vec3 position, const Answer& answer,
                   const Pose& listener, const Listening& listening) {
  // Copying a source is slow, so only a placed source is copied.
  if (!poses.placement_of(source.id, time_s)) return hearing_of(source, position, answer, listener, listening);
  return hearing_of(placed_source(source, poses, time_s), position, answer, listener, listening);
}

}  // namespace earshot
