#pragma once

#include "core/runtime/acoustics.h"

namespace earshot {

inline constexpr float open_lowpass_hz = 20'000;
inline constexpr float open_highpass_hz = 20;

inline constexpr float max_gain_db = 120;
inline constexpr float max_predelay_s = 0.5F;
inline constexpr float max_pitch_semitones = 24;
/// The project's and those of its volumes.
inline constexpr size_t max_reverb_sets = 8;

/// What the mixer is asked to play. Gains include distance, and are relative to the sound at 1 m in free field.
struct Mix {
  float dry_db = silence_db;
  float wet_db = silence_db;  ///< The energy of the reverb's first 200 ms.
  float decay_s = 0;
  float early_decay_s = 0;
  float predelay_s = 0;
  float lowpass_hz = open_lowpass_hz;      ///< On the dry sound.
  float wet_lowpass_hz = open_lowpass_hz;  ///< On what is sent to the reverb.
  float highpass_hz = open_highpass_hz;    ///< On both.
  float outdoorness = 0;
  float spread = 0;
  float focus = 0;
  float pitch_semitones = 0;
  float echo_db = 0;
  std::array<float, max_reverb_sets> set_shares{1};  ///< Of the wet energy, for each of the design's reverb sets.

  bool operator==(const Mix&) const = default;
};

/// The physics, passed through.
Mix physical_mix(const Answer& answer);

/// The low-pass that continues a hidden source's two baked bands.
float muffling_hz(const Acoustics& acoustics);

}  // namespace earshot
