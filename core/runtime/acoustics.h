#pragma once

#include <cstdint>
#include <optional>

#include "core/base/names.h"
#include "core/base/space.h"
#include "core/base/units.h"
#include "core/runtime/bands.h"

namespace earshot {

enum class Status : uint8_t {
  ok,
  unreachable,   ///< No air connects the source and the listener. Only sound through walls is heard.
  extrapolated,  ///< The source is outside the simulated region.
  no_probe,      ///< The listener has no probe in sight.
  not_baked,     ///< The listener's probes are not baked yet.
};

inline constexpr Names<Status, 5> status_names{{"ok", "unreachable", "extrapolated", "no_probe", "not_baked"}};

/// The acoustic parameters for one source and one listener. Every value is finite, and the defaults mean silence.
/// In a hybrid bake, the levels and decay times are those of the mid band, and in_band() gives the other two.
struct Acoustics {
  float initial_db = silence_db;    ///< The first arrival, relative to free field at the straight-line distance.
  float reflected_db = silence_db;  ///< The next 200 ms of energy, relative to free field at 1 m.
  float early_decay_s = 0;
  float late_decay_s = 0;
  float delay_s = 0;
  Vec3 direction{0, 0, -1};  ///< Points from the listener toward where the first arrival comes from.
  float outdoorness = 0;     ///< The share of the energy sent from the listener that escapes to the sky.
  float predelay_s = 0;      ///< The time from the first arrival to the first strong reflection.
  /// The first arrival's level in two bands of the simulated frequency range, on the same scale as initial_db.
  float initial_low_db = silence_db;
  float initial_high_db = silence_db;
  float low_band_hz = 0;  ///< The centre frequencies of those two bands, as the probes record them.
  float high_band_hz = 0;
  float hidden = 0;  ///< From 0 for a source in plain sight to 1 for one that is heard around something.

  /// The weight of the listener's probes that hold three bands. For the other probes, all three bands are equal.
  float banded = 0;
  /// How the reflected energy of the low and the high band differs from reflected_db.
  float reflected_low_offset_db = 0;
  float reflected_high_offset_db = 0;
  /// The natural logarithm of the low or the high band's decay time divided by the mid band's.
  float early_decay_low_log = 0;
  float early_decay_high_log = 0;
  float late_decay_low_log = 0;
  float late_decay_high_log = 0;
  /// The components of reverb_direction().
  float reverb_x = 0;
  float reverb_y = 0;
  float reverb_z = 0;
  float sealed = 0;  ///< 1 if no air joins the source to the listener, so that the reverb comes through walls.
  /// A distinct late arrival, such as the echo from a stadium's stands. Its level is that of the mid band, relative to
  /// free field at 1 m, and its delay counts from the first arrival.
  float late_echo_db = silence_db;
  float late_echo_delay_s = 0;
  /// The components of late_echo_direction().
  float late_echo_x = 0;
  float late_echo_y = 0;
  float late_echo_z = 0;
  /// The direct sound that passes straight through walls, on the same scale as initial_db.
  BandValues through_db{{silence_db, silence_db, silence_db}};

  /// Points from the listener toward where the reverb comes from. The length is 0 for all round, and 1 for one point.
  [[nodiscard]] Vec3 reverb_direction() const {
    const Vec3 mean(reverb_x, reverb_y, reverb_z);
    return mean / std::max(glm::length(mean), 1.0F);
  }

  /// Returns the unit vector from the listener toward where the late echo comes from, or zero if there is no echo.
  [[nodiscard]] Vec3 late_echo_direction() const { return unit_or({late_echo_x, late_echo_y, late_echo_z}, Vec3(0)); }

  /// Returns a copy in which the mid band's levels and decay times are replaced by those of `band`.
  [[nodiscard]] Acoustics in_band(Band band) const {
    Acoustics result = *this;
    if (band == Band::mid) return result;
    const bool is_low = band == Band::low;
    result.initial_db = glm::mix(initial_db, is_low ? initial_low_db : initial_high_db, banded);
    if (reflected_db > silence_db) result.reflected_db += is_low ? reflected_low_offset_db : reflected_high_offset_db;
    result.through_db[Band::mid] = through_db[band];
    result.early_decay_s *= std::exp(is_low ? early_decay_low_log : early_decay_high_log);
    result.late_decay_s *= std::exp(is_low ? late_decay_low_log : late_decay_high_log);
    return result;
  }

  /// Returns one of the members that in_band() replaces, in all three bands.
  [[nodiscard]] BandValues bands_of(float Acoustics::*member) const {
    return {{in_band(Band::low).*member, this->*member, in_band(Band::high).*member}};
  }
};

/// The attenuation and filtering that doors apply between a source and a listener, to both the dry and the wet sound.
struct DoorEffect {
  float loss_db = 0;  ///< The loss in the mid band.
  float lowpass_hz = open_lowpass_hz;
  size_t door = 0;  ///< The index of the door that contributes most to the loss, if there is a loss.
  Tone tone;

  [[nodiscard]] BandValues losses_db() const {
    return {{loss_db - tone[Band::low], loss_db, loss_db - tone[Band::high]}};
  }
};

/// The diversion that is reported when no path connects the source and the listener, so that the value stays finite.
inline constexpr float no_path_diversion = 10;

/// Returns whether a source or listener has moved so far between two updates that its sound should jump, not glide.
inline bool is_teleport(Vec3 from, Vec3 to) {
  return glm::distance(from, to) > 4;
}

struct Answer {
  Status status = Status::not_baked;
  Acoustics acoustics;
  float straight_m = 0;
  std::optional<float> found_path_m;  ///< The length of the shortest path, if a search ran and found one.
  bool has_no_path = false;           ///< The path search failed, and the baked first arrival is silent too.
  DoorEffect doors;

  /// Returns the length of the path through the air. Without a found path, the length is derived from the first
  /// arrival's delay.
  [[nodiscard]] float path_m() const {
    if (has_no_path) return (1 + no_path_diversion) * straight_m;
    return std::max(found_path_m.value_or(acoustics.delay_s * speed_of_sound_m_s), straight_m);
  }
  [[nodiscard]] float travel_time_s() const { return std::max(acoustics.delay_s, straight_m / speed_of_sound_m_s); }
  [[nodiscard]] float diversion() const { return straight_m > 1e-3F ? path_m() / straight_m - 1 : 0; }

  /// Returns the first arrival by air together with the sound through walls, on the same scale as initial_db.
  [[nodiscard]] float direct_db() const { return sum_db(acoustics.initial_db, acoustics.through_db[Band::mid]); }
  /// Returns the reflected energy on the same scale as initial_db.
  [[nodiscard]] float relative_reflected_db() const {
    return acoustics.reflected_db > silence_db ? acoustics.reflected_db + distance_loss_db(straight_m) : silence_db;
  }
  /// Returns the sum of the direct and the reflected energy, relative to free field at the straight-line distance.
  [[nodiscard]] float total_db() const {
    return energy_to_db(db_to_energy(direct_db()) + db_to_energy(relative_reflected_db()));
  }
  [[nodiscard]] float occlusion_db() const { return std::max(-total_db(), 0.0F); }
  [[nodiscard]] float obstruction_db() const { return std::max(-direct_db() - occlusion_db(), 0.0F); }
  [[nodiscard]] float wetness_db() const { return relative_reflected_db() - direct_db(); }
};

}  // namespace earshot
