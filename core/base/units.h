#pragma once

#include <algorithm>
#include <cmath>

namespace earshot {

inline constexpr float speed_of_sound_m_s = 343;
inline constexpr float head_height_m = 1.6F;

/// The time window over which a reverb's level is measured. The baked reflected energy uses the same window.
inline constexpr float reflection_window_s = 0.2F;

/// A filter is fully open, and has no effect, at these cutoffs.
inline constexpr float open_lowpass_hz = 20'000;
inline constexpr float open_highpass_hz = 20;

/// The level that represents silence, so that every level is a finite number.
inline constexpr float silence_db = -120;

inline float energy_to_db(double energy) {
  return energy > 0 ? std::max(static_cast<float>(10 * std::log10(energy)), silence_db) : silence_db;
}

inline float db_to_energy(float db) {
  return db > silence_db ? std::pow(10.0F, db / 10) : 0;
}

inline float db_to_gain(float db) {
  return std::sqrt(db_to_energy(db));
}

/// Returns the level of two sounds whose energies add.
inline float sum_db(float one_db, float other_db) {
  if (std::min(one_db, other_db) <= silence_db) return std::max(one_db, other_db);
  return energy_to_db(db_to_energy(one_db) + db_to_energy(other_db));
}

/// Returns how much quieter a point source is at this distance than at 1 m. The distance is clamped to at least 10 cm.
inline float distance_loss_db(float distance_m) {
  return 20 * std::log10(std::max(distance_m, 0.1F));
}

}  // namespace earshot
