#pragma once

#include <cmath>

#include "core/runtime/acoustics.h"
#include "core/runtime/door.h"

namespace earshot {

/// The share of the energy that one door transmits in each band, and the cutoff of the door's low-pass.
struct DoorTransmission {
  BandValues energy{{1, 1, 1}};
  float lowpass_hz = open_lowpass_hz;

  static DoorTransmission of(const Door& door, float openness);
  bool operator==(const DoorTransmission&) const = default;
};

/// Returns a route's energy weight for its length: a loss of 1 dB for each metre.
inline double weight_of_length(float length_m) {
  return std::exp(-0.230259 * length_m);
}

/// Sums over a set of routes. Each route is weighted by its energy with all doors open, which falls with the route's
/// length and detour. The `open_` members use that weight alone. The other members multiply it by the share of the
/// energy that the route's doors transmit.
struct RouteSums {
  double open_energy = 0;
  double energy = 0;
  double low_energy = 0;  ///< The energy in the low band. The other members are of the mid band.
  double high_energy = 0;
  double lowpass_sum_hz = 0;
  glm::dvec3 open_direction{0};
  glm::dvec3 direction{0};

  static RouteSums toward(Vec3 direction);
  void add(const RouteSums& other, double weight);
  void pass(const DoorTransmission& door);
};

}  // namespace earshot
