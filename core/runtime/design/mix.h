#pragma once

#include "core/runtime/acoustics.h"

namespace earshot {

/// The two instances of the wall echoes.
enum class EchoKind : uint8_t { loud, quiet };
inline constexpr Names<EchoKind, 2> echo_kind_names{{"loud", "quiet"}};

inline constexpr float max_gain_db = 120;
inline constexpr float max_predelay_s = 0.5F;
inline constexpr float max_late_echo_delay_s = 2.5F;
inline constexpr float longest_played_decay_s = 20;
inline constexpr float max_pitch_semitones = 24;
/// The most reverb sets in use at once, counting the project's set and the sets that volumes name.
inline constexpr size_t max_reverb_sets = 8;

/// The parameters with which the mixer plays one sound. Gains include distance attenuation, and are relative to the
/// sound at 1 m in free field. Levels and decay times are those of the mid band.
struct Mix {
  float dry_db = silence_db;  ///< The direct sound that comes through the air.
  float wet_db = silence_db;  ///< The energy of the reverb's first 200 ms.
  float decay_s = 0;
  float early_decay_s = 0;
  float predelay_s = 0;
  float lowpass_hz = open_lowpass_hz;      ///< The low-pass cutoff for the dry sound.
  float wet_lowpass_hz = open_lowpass_hz;  ///< The low-pass cutoff for the reverb and the late echo.
  float highpass_hz = open_highpass_hz;    ///< The high-pass cutoff for every path.
  float outdoorness = 0;
  float spread = 0;
  float focus = 0;
  float pitch_semitones = 0;
  float echo_db = silence_db;  ///< The level of the send to the wall echoes.
  EchoKind echo_kind = EchoKind::loud;
  /// Each reverb set's share of the wet energy, in the order of Design::reverb_sets().
  std::array<float, max_reverb_sets> set_shares{1};

  Tone dry_tone;
  float through_db = silence_db;  ///< The direct sound that comes through walls, from the source's true direction.
  Tone through_tone;
  float through_lowpass_hz = open_lowpass_hz;
  Tone wet_tone;
  /// Each band's decay time divided by the mid band's.
  BandValues decay_ratios{{1, 1, 1}};
  BandValues early_decay_ratios{{1, 1, 1}};
  /// If this is false, as for a wave bake, the decay ratios multiply those that the reverb's own response has.
  bool has_band_decays = false;
  /// Points from the listener toward where the reverb comes from, in world space. The length is the reverb's focus: 0
  /// for all round, and 1 for one point.
  Vec3 reverb_direction{0};
  float late_echo_db = silence_db;
  Tone late_echo_tone;
  float late_echo_delay_s = 0;
  Vec3 late_echo_direction{0};  ///< The unit vector toward where the late echo comes from, in world space.
  float nearness = 0;           ///< From 0 for a source that has a clear direction to 1 for one inside the head.
  /// The cutoffs that stand in for the tones of the dry and the wet sound, for a player that has no band filters.
  float dry_tone_hz = open_lowpass_hz;
  float wet_tone_hz = open_lowpass_hz;

  /// Returns the level of both dry paths together.
  [[nodiscard]] float direct_db() const { return sum_db(dry_db, through_db); }
  /// These two functions return the cutoffs for a player that has one low-pass filter and no band filters.
  [[nodiscard]] float single_band_lowpass_hz() const { return std::min(lowpass_hz, dry_tone_hz); }
  [[nodiscard]] float single_band_wet_lowpass_hz() const { return std::min(wet_lowpass_hz, wet_tone_hz); }
  [[nodiscard]] BandValues decays_s() const;
  [[nodiscard]] BandValues early_decays_s() const;
  /// Returns a copy in which the mid band's levels and decay times are replaced by those of `band`.
  [[nodiscard]] Mix in_band(Band band) const;

  bool operator==(const Mix&) const = default;
};

/// Returns the Mix that reproduces the baked acoustics, with no design applied.
Mix physical_mix(const Answer& answer);

/// Returns the low-pass cutoff for a hidden source in a wave bake, extrapolated from the bake's two low bands.
float extrapolated_muffling_hz(const Acoustics& acoustics);

/// Returns the cutoff of the two-pole low-pass filter that best stands in for a tone.
float cutoff_for(const Tone& tone);

/// Returns Mix::nearness for a source at this distance from the head.
float nearness_at(float distance_m);

}  // namespace earshot
