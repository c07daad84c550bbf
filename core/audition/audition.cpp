#include "core/audition/audition.h"

#include <fmt/format.h>
#include "core/audition/source_query_cache.h"

namespace earshot {

Vec3 position_heard(const Source& source, const Pose& listener, double time_s, const Geometry& geometry) {
  if (!source.follow) return source.position_at(time_s);
  const Vec3 wanted = listener.position + listener.axes() * *source.follow;
  const auto wall = geometry.first_hit(ray_origin(listener.position), wanted);
  return wall ? glm::mix(listener.position, wall->position, 0.8F) : wanted;
}

Emission emission_of(const Source& source, Vec3 position, Vec3 listener, const Listening& listening) {
  Emission emission{position,       listener,          listening.category_named(source.category),
                    source.gain_db, source.lowpass_hz, source.highpass_hz};
  if (const std::optional<Cone>& cone = source.cone)
    emission.apply_cone(cone->axis(), cone->inner_deg, cone->outer_deg, cone->outer_db, cone->outer_lowpass_hz);
  return emission;
}

std::optional<PanningCamera> camera_of(const Listener& listener, const Pose& pose) {
  if (!listener.camera) return std::nullopt;
  return PanningCamera{pose.position + pose.axes() * *listener.camera, pose.axes()};
}

void pan_from_camera(const PanningCamera& camera, const Pose& character, Hearing& hearing) {
  for (Vec3* direction : {&hearing.head_direction, &hearing.true_direction}) {
    const Vec3 arrival = character.axes() * *direction;
    const Vec3 seems_at = character.position + arrival * hearing.answer.straight_m;
    *direction = unit_or(seems_at - camera.position, arrival) * camera.axes;
  }
  hearing.mix.nearness = nearness_at(glm::distance(hearing.position, camera.position));
}

void set_directions(Hearing& hearing, const Pose& listener, const Listening& listening) {
  const Vec3 arrival = hearing.answer.acoustics.direction;
  const glm::mat3 axes = hearing.head_axes = listener.axes();
  hearing.true_direction = unit_or(hearing.position - listener.position, arrival) * axes;
  hearing.head_direction = listening.mode == ListeningMode::off ? hearing.true_direction : arrival * axes;
}

Hearing hearing_of(const Source& source, Vec3 position, const Answer& answer, const Pose& listener,
                   const Listening& listening) {
  Hearing hearing{position, answer, listening.mix(answer, emission_of(source, position, listener.position, listening))};
  set_directions(hearing, listener, listening);
  return hearing;
}

Hearing hear_source(const Source& source, const Pose& listener, const ListenerStencil& stencil, double time_s,
                    Query& query, const Listening& listening) {
  listening.set_doors_of(query, time_s);
  const Vec3 position = position_heard(source, listener, time_s, *query.bake().geometry);
  return hearing_of(source, position, query.answer_with_doors(source_stencil(query.bake(), position), stencil),
                    listener, listening);
}

std::vector<Hearing> hear_sources(const Project& project, const Pose& listener, double time_s, Query& query,
                                  const Listening& listening) {
  return SourceQueryCache().hear(project, FixedListenerPoses(listener), time_s, query, listening.at_time(time_s));
}

}  // namespace earshot
