#include "core/audition/audition.h"

#include <fmt/format.h>

namespace earshot {

namespace {

/// A companion stays on the listener's side of a wall.
Vec3 companion_position(Vec3 offset, const Pose& listener, const Geometry& geometry) {
  const Vec3 wanted = listener.position + listener.axes() * offset;
  const auto wall = geometry.first_hit(ray_origin(listener.position), wanted);
  return wall ? glm::mix(listener.position, wall->position, 0.8F) : wanted;
}

}  // namespace

Emission emission_of(const Source& source, Vec3 position, Vec3 listener, const Listening& listening) {
  Emission emission{position,       listener,          listening.category_named(source.category),
                    source.gain_db, source.lowpass_hz, source.highpass_hz};
  if (const std::optional<Cone>& cone = source.cone) {
    const float outside = cone->outside_share(unit_or(listener - position, cone->axis()));
    emission.facing_db = outside * cone->outer_db;
    emission.facing_lowpass_hz = open_lowpass_hz * std::pow(cone->outer_lowpass_hz / open_lowpass_hz, outside);
  }
  return emission;
}

std::optional<CameraEars> camera_of(const Listener& listener, const Pose& pose) {
  if (!listener.camera) return std::nullopt;
  return CameraEars{pose.position + pose.axes() * *listener.camera, pose.axes()};
}

void pan_from_camera(const CameraEars& camera, const Pose& character, Hearing& hearing) {
  const Vec3 arrival = character.axes() * hearing.head_direction;
  const Vec3 seems_at = character.position + arrival * hearing.answer.straight_m;
  hearing.head_direction = unit_or(seems_at - camera.position, arrival) * camera.axes;
}

namespace {

Hearing hear_with_doors_set(const Source& source, const Pose& listener, const ListenerStencil& stencil, double time_s,
                            Query& query, const Listening& listening) {
  const Vec3 position =
      source.follow ? companion_position(*source.follow, listener, *query.bake().geometry) : source.position_at(time_s);
  const Answer answer = query.hear(source_stencil(query.bake(), position), stencil);
  Vec3 direction = answer.acoustics.direction;
  if (listening.mode == ListeningMode::off) direction = unit_or(position - listener.position, direction);
  return {position, answer, listening.mix(answer, emission_of(source, position, listener.position, listening)),
          direction * listener.axes()};
}

}  // namespace

Hearing hear_source(const Source& source, const Pose& listener, const ListenerStencil& stencil, double time_s,
                    Query& query, const Listening& listening) {
  listening.set_doors_of(query, time_s);
  return hear_with_doors_set(source, listener, stencil, time_s, query, listening);
}

std::vector<Hearing> hear_sources(const Project& project, const Pose& listener, double time_s, Query& query,
                                  const Listening& listening) {
  const ListenerStencil stencil = listener_stencil(query.bake(), listener.position);
  listening.set_doors_of(query, time_s);
  std::vector<Hearing> hearings(project.sources.size());
  std::ranges::transform(project.sources, hearings.begin(), [&](const Source& source) {
    return hear_with_doors_set(source, listener, stencil, time_s, query, listening);
  });
  return hearings;
}

}  // namespace earshot
