#include "core/runtime/scene/scene_results.h"

#include "core/runtime/design/mix_blend.h"

namespace earshot {

SmoothPart SmoothPart::blended_with(const SmoothPart& to, float share) const {
  if (share >= 1) return to;
  // The detour's turn is what gets smoothed, so that a sound in plain sight does not trail behind its emitter.
  const Vec3 turn = glm::mix(arrival - straight, to.arrival - to.straight, share);
  return {blended(mix, to.mix, share), unit_or(to.straight + turn, to.arrival), to.straight,
          sends.blended_with(to.sends, share), glm::mix(send_range_db, to.send_range_db, share)};
}

SmoothPart MovingResult::at(double time_s) const {
  return from.blended_with(to, fade_s > 0 ? std::max(static_cast<float>(time_s - start_s) / fade_s, 0.0F) : 1);
}

std::optional<SceneResults::Listener> SceneResults::listener(SceneHandle handle) const {
  if (slot_of(handle) >= listeners.size()) return std::nullopt;
  const Listener found = listeners[slot_of(handle)].read();
  return found.input.handle == handle ? std::optional(found) : std::nullopt;
}

std::optional<SceneHearing> SceneResults::hearing(SceneHandle emitter_handle, SceneHandle listener_handle,
                                                  float ahead_s) const {
  const std::optional<Listener> ears = listener(listener_handle);
  if (!ears || slot_of(emitter_handle) >= emitters.size()) return std::nullopt;
  const Emitter emitter = emitters[slot_of(emitter_handle)].read();
  const Pair& pair = pairs[pair_of(slot_of(emitter_handle), slot_of(listener_handle))];
  const MovingResult result = pair.result.read();
  if (emitter.handle != emitter_handle || result.emitter != emitter_handle || result.listener != listener_handle)
    return std::nullopt;

  const double now_s = time_s;
  const SmoothPart part = result.at(now_s + ahead_s);
  SceneHearing heard{result.level,
                     result.answer,
                     amplified(part.mix, emitter.gain_db, part.send_range_db),
                     part.sends,
                     unit_or(emitter.position - ears->input.head.position, part.straight),
                     ears->input.head.axes,
                     std::max(static_cast<float>(now_s - pair.matched_s), 0.0F)};
  // Between two queries, the arrival follows the emitter as far as it comes from the emitter's own direction.
  const float directness = std::max(glm::dot(part.arrival, part.straight), 0.0F);
  heard.answer.acoustics.direction =
      unit_or(part.arrival + directness * (heard.straight - part.straight), part.arrival);
  const float wet_gain = db_to_gain(heard.mix.wet_db);
  for (ReverbSends::Send& send : heard.sends.sends) send.gain *= wet_gain;
  if (wet_gain == 0) heard.sends = {};
  return heard;
}

}  // namespace earshot
