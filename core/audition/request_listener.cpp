#include "core/audition/request_listener.h"

#include <utility>

namespace earshot {

float designed_outdoorness(const Bake& bake, const ListenerStencil& listener, const Listening& listening) {
  const Answer here{Status::ok, {.initial_db = 0, .outdoorness = outdoorness_at(bake, listener)}};
  return listening.mix(here, {listener.position, listener.position}).outdoorness;
}

const Answer& RequestListener::answer_at(Vec3 position) {
  if (std::exchange(last_position_, position) != position)
    last_answer_ = query_.answer_with_doors(source_stencil(query_.bake(), position), stencil_);
  return last_answer_;
}

Hearing RequestListener::hear(const SoundRequest& request) {
  Hearing hearing{request.position.value_or(listener_.position)};
  Mix& mix = hearing.mix;
  if (request.position) {
    float gain_db = request.gain_db;
    if (request.spare_position && answer_at(hearing.position).has_no_path) {
      const auto loss_db = [&](Vec3 from) { return distance_loss_db(glm::distance(from, listener_.position)); };
      gain_db += loss_db(*request.spare_position) - loss_db(hearing.position);
      hearing.position = *request.spare_position;
    }
    hearing.answer = answer_at(hearing.position);
    mix = listening_.mix(hearing.answer, {hearing.position, listener_.position,
                                          listening_.category_named(request.category), gain_db, request.lowpass_hz});
    set_directions(hearing, listener_, listening_);
    if (camera_) pan_from_camera(*camera_, listener_, hearing);
  } else {
    mix = {.dry_db = std::clamp(request.gain_db, silence_db, max_gain_db),
           .lowpass_hz = std::min(request.lowpass_hz, open_lowpass_hz)};
    hearing.head_axes = listener_.axes();
  }
  mix.spread = std::max(mix.spread, request.spread);
  mix.pitch_semitones =
      std::clamp(mix.pitch_semitones + request.pitch_semitones, -max_pitch_semitones, max_pitch_semitones);
  return hearing;
}

}  // namespace earshot
