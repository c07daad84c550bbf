#pragma once

#include "core/bake/rays/sample_points.h"

namespace earshot {

/// Shares the particles out over a probe's region, so that a quiet room far from the probe gets enough of them. A zone
/// is the part of a 6 m block that links join. All the space outside the region is one more zone.
class SplittingZones {
 public:
  static constexpr uint32_t outside = 0;

  explicit SplittingZones(const SamplePoints& points);

  [[nodiscard]] size_t size() const { return volumes_m3_.size(); }
  [[nodiscard]] uint32_t zone_of(uint32_t point) const { return zone_of_point_[point]; }

  /// Counts a particle's energy for the next call of share_out().
  void count(uint32_t zone, float energy) { energies_[zone] += energy; }

  /// Sets each zone's wanted energy per particle so that there will be about `particles` in all, and clears the counts.
  void share_out(float particles);

  /// Returns the energy that a particle in the zone should have, or 0 if the zone held no particle.
  [[nodiscard]] float wanted_energy(uint32_t zone) const { return wanted_energies_[zone]; }

 private:
  std::vector<uint32_t> zone_of_point_;
  std::vector<float> volumes_m3_;
  std::vector<float> energies_;
  std::vector<float> wanted_energies_;
};

}  // namespace earshot
