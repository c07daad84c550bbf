#include "audio/reverb_set.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/signal/decay.h"

namespace earshot {
namespace {

/// The late decay that is measured when the longer of two reverbs has this share of the first 200 ms.
float blended_decay_s(float shorter_s, float longer_s, float longer_share) {
  std::array<float, 200> bins{};
  const float bin_s = longer_s / bins.size();
  for (const auto& [decay_s, share] : {std::pair(shorter_s, 1 - longer_share), std::pair(longer_s, longer_share)}) {
    const float kept = std::pow(10.0F, -6 * bin_s / decay_s);
    float energy = share * (1 - kept) / (1 - std::pow(10.0F, -6 * reflection_window_s / decay_s));
    for (float& bin : bins) bin += std::exchange(energy, energy * kept);
  }
  return measure_decay(bins, bin_s).late_s;
}

constexpr size_t blend_steps = 32;
using BlendCurve = std::array<float, blend_steps + 1>;

/// A little of the longer reverb soon rules the tail, so the steps are finest there.
float share_at_step(float step) {
  return std::pow(step / blend_steps, 3.0F);
}

/// The longer bus's share, for a decay between bus `shorter` and the next.
float longer_share_for(size_t shorter, float decay_s) {
  static const auto curves = [] {
    std::array<BlendCurve, bus_decays_s.size() - 1> decays_s{};
    for (size_t bus = 0; bus < decays_s.size(); ++bus) {
      for (size_t step = 0; step <= blend_steps; ++step) {
        decays_s[bus][step] =
            blended_decay_s(bus_decays_s[bus], bus_decays_s[bus + 1], share_at_step(static_cast<float>(step)));
      }
    }
    return decays_s;
  }();
  const BlendCurve& curve = curves[shorter];
  const size_t above = std::lower_bound(curve.begin() + 1, curve.end() - 1, decay_s) - curve.begin();
  const float between = (decay_s - curve[above - 1]) / (curve[above] - curve[above - 1]);
  return share_at_step(static_cast<float>(above - 1) + std::clamp(between, 0.0F, 1.0F));
}

}  // namespace

std::vector<Convolver> make_reverb_buses() {
  std::vector<Convolver> buses;
  for (const Surroundings surroundings : {Surroundings::indoor, Surroundings::outdoor}) {
    for (const float decay_s : bus_decays_s) buses.emplace_back(generate_reverb_response(decay_s, surroundings));
  }
  return buses;
}

std::array<float, bus_count> reverb_sends(float decay_s, float outdoorness) {
  size_t shorter = 0;
  while (shorter + 2 < bus_decays_s.size() && bus_decays_s[shorter + 1] <= decay_s) ++shorter;
  const float longer_share = longer_share_for(shorter, decay_s);
  // The buses' noises are unrelated, so it is their energies that add.
  std::array<float, bus_count> gains{};
  for (const auto& [row, share] :
       {std::pair(size_t{0}, 1 - outdoorness), std::pair(bus_decays_s.size(), outdoorness)}) {
    gains[row + shorter] = std::sqrt(share * (1 - longer_share));
    gains[row + shorter + 1] = std::sqrt(share * longer_share);
  }
  return gains;
}

}  // namespace earshot
