#pragma once

#include "core/audition/listening.h"
#include "core/base/error.h"
#include "core/project/project.h"
#include "core/runtime/design/mix.h"
#include "core/runtime/query/query.h"

namespace earshot {

/// How one source is heard at one moment, and why.
struct Hearing {
  Vec3 position{0};
  Answer answer;
  Mix mix;                        ///< The mix, including the source's own gain.
  Vec3 head_direction{0, 0, -1};  ///< The arrival direction in head space, where forward is -Z and right is +X.
  /// The straight line to the source in head space, from which sound through walls comes.
  Vec3 true_direction{0, 0, -1};
  glm::mat3 head_axes{1};  ///< The rotation from head space to world space, which turns an ambisonic bed.
};

/// Returns one hearing for each of the project's sources, `time_s` after playback started.
std::vector<Hearing> hear_sources(const Project& project, const Pose& listener, double time_s, Query& query,
                                  const Listening& listening);

/// Returns the hearing of one source. `stencil` is the listener's stencil, which the caller makes beforehand.
Hearing hear_source(const Source& source, const Pose& listener, const ListenerStencil& stencil, double time_s,
                    Query& query, const Listening& listening);

/// Returns a source's position at `time_s`. A source that follows the listener stays on the listener's side of any
/// wall.
Vec3 position_heard(const Source& source, const Pose& listener, double time_s, const Geometry& geometry);

/// `answer` must be the query's answer for a sound at `position`.
Hearing hearing_of(const Source& source, Vec3 position, const Answer& answer, const Pose& listener,
                   const Listening& listening);

/// Sets the directions of a hearing, from its position and its answer.
void set_directions(Hearing& hearing, const Pose& listener, const Listening& listening);

Emission emission_of(const Source& source, Vec3 position, Vec3 listener, const Listening& listening);

/// The camera of a third-person listener. Sounds are panned relative to this camera.
struct PanningCamera {
  Vec3 position{0};
  glm::mat3 axes{1};  ///< The rotation from head space, where forward is -Z, to world space.
};

/// Returns the listener's camera, or nothing for a first-person listener.
std::optional<PanningCamera> camera_of(const Listener& listener, const Pose& pose);

/// Changes the hearing's directions to the camera's view of the sound's apparent position. That position lies along the
/// character's arrival direction, at the source's straight-line distance.
void pan_from_camera(const PanningCamera& camera, const Pose& character, Hearing& hearing);

}  // namespace earshot
