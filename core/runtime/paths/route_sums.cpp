#include "core/runtime/paths/route_sums.h"

namespace earshot {

DoorTransmission DoorTransmission::of(const Door& door, float openness) {
  const float shut = 1 - openness;
  DoorTransmission transmission;
  for (const Band band : band_names.all()) {
    const float gain_db = door.loss_bands_db ? -(*door.loss_bands_db)[band] : door.closed_db;
    transmission.energy[band] = std::pow(10.0F, shut * gain_db / 10);
  }
  if (!door.loss_bands_db) transmission.lowpass_hz *= std::pow(door.closed_lowpass_hz / open_lowpass_hz, shut);
  return transmission;
}

RouteSums RouteSums::toward(Vec3 direction) {
  return {1, 1, 1, 1, open_lowpass_hz, direction, direction};
}

void RouteSums::add(const RouteSums& other, double weight) {
  open_energy += weight * other.open_energy;
  energy += weight * other.energy;
  low_energy += weight * other.low_energy;
  high_energy += weight * other.high_energy;
  lowpass_sum_hz += weight * other.lowpass_sum_hz;
  open_direction += weight * other.open_direction;
  direction += weight * other.direction;
}

void RouteSums::pass(const DoorTransmission& door) {
  const double kept = door.energy[Band::mid];
  lowpass_sum_hz = kept * std::min(lowpass_sum_hz, energy * door.lowpass_hz);
  energy *= kept;
  low_energy *= door.energy[Band::low];
  high_energy *= door.energy[Band::high];
  direction *= kept;
}

}  // namespace earshot
