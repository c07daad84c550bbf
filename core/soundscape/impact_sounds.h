#pragma once

#include <span>

#include "core/soundscape/impact_matrix.h"
#include "core/soundscape/sound_request.h"

namespace earshot {

/// Turns what physics reports into sounds.
class ImpactSounds {
 public:
  /// A loop ends when its piece has not been reported for this long.
  static constexpr float hold_s = 0.25F;

  void tune(const SoundMaterials& materials, const ImpactRules& rules) {
    matrix_ = ImpactMatrix(materials);
    rules_ = rules;
  }

  /// One frame, with its reports.
  void step(std::span<const ImpactReport> reports, SoundRequests& requests);

 private:
  /// Hits of one kind that are near in place and time. Those of its first frame sound at once, and the rest at its end.
  struct Burst {
    ImpactKey key;
    Vec3 origin{0};
    float age_s = 0;
    int count = 0;
    float energy_j = 0;
    float fastest_m_s = 0;
    Vec3 center{0};  ///< Weighted by energy.
  };
  struct Loop {
    ImpactReport report;
    float silent_s = 0;
    float trough_n = 0;  ///< The least force since the last creak.
  };

  void gather(const ImpactReport& hit);
  void sustain(const ImpactReport& report, SoundRequests& requests);
  void sound(Burst& burst, SoundRequests& requests) const;
  /// `strength` is 1 at full speed or force.
  void add_layers(const std::string& name, const ImpactKey& key, Magnitude size, Vec3 position, float strength,
                  std::vector<SoundRequest>& requests) const;
  void add_by_force(const ImpactReport& report, ImpactEvent event, std::vector<SoundRequest>& requests) const;
  [[nodiscard]] Magnitude size_of(float energy_j) const;

  ImpactMatrix matrix_;
  ImpactRules rules_;
  std::vector<Burst> bursts_;
  std::map<std::pair<std::string, ImpactEvent>, Loop> loops_;
};

}  // namespace earshot
