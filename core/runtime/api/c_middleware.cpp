#include <span>

#include "core/runtime/api/earshot.h"
#include "core/runtime/api/middleware.h"

namespace earshot::c_api {
namespace {

/// Returns the level from which the middleware subtracts occlusion: the free-field level at the source's distance, or
/// the dry or wet level if either is higher, because middleware can only attenuate.
float unoccluded_db(const EarshotResult& result) {
  return std::max({-distance_loss_db(result.acoustics.distance_m), result.mix.dry_db, result.mix.wet_db});
}

/// Writes the result's send gains into `values`, relative to `level_db`. Writes nothing if that level is silent.
void scale_sends(const EarshotResult& result, float level_db, std::span<float, EARSHOT_MAX_SENDS> values) {
  if (level_db <= silence_db) return;
  std::ranges::transform(result.sends, values.begin(),
                         [&](EarshotSend send) { return send.gain / db_to_gain(level_db); });
}

}  // namespace

extern "C" {

EARSHOT_API EarshotWwise earshot_to_wwise(const EarshotResult* result) {
  if (result == nullptr) return {};
  const EarshotMix& mix = result->mix;
  const float level_db = std::max(mix.dry_db, mix.wet_db);
  const float volume_db = std::min(unoccluded_db(*result), level_db + wwise_full_loss_db);
  EarshotWwise values{.volume_db = volume_db,
                      .obstruction = std::min((level_db - mix.dry_db) / wwise_full_loss_db, 1.0F),
                      .occlusion = std::min((volume_db - level_db) / wwise_full_loss_db, 1.0F),
                      .lowpass = wwise_lowpass_of(mix.lowpass_hz),
                      .send_lowpass = wwise_lowpass_of(mix.wet_lowpass_hz),
                      .highpass = wwise_highpass_of(mix.highpass_hz),
                      .pitch_cents = 100 * mix.pitch_semitones};
  scale_sends(*result, level_db, values.send_values);
  return values;
}

EARSHOT_API EarshotFmod earshot_to_fmod(const EarshotResult* result) {
  if (result == nullptr) return {};
  const EarshotMix& mix = result->mix;
  const float volume_db = unoccluded_db(*result);
  constexpr float longest_early_delay_ms = 300;
  const float dry_level = db_to_gain(mix.dry_db) / db_to_gain(volume_db);
  const float wet_level = db_to_gain(mix.wet_db) / db_to_gain(volume_db);
  EarshotFmod values{.volume = db_to_gain(volume_db),
                     .direct_occlusion = 1 - dry_level,
                     .reverb_occlusion = 1 - wet_level,
                     .pitch = std::exp2(mix.pitch_semitones / 12),
                     .decay_ms = 1000 * std::max(mix.decay_s, 0.1F),
                     .early_delay_ms = std::min(1000 * mix.predelay_s, longest_early_delay_ms),
                     .dry_level = dry_level,
                     .wet_level = wet_level};
  scale_sends(*result, volume_db, values.send_levels);
  return values;
}

}  // extern "C"

}  // namespace earshot::c_api
