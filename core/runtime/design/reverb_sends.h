#pragma once

#include "core/runtime/design/reverb_routing.h"

namespace earshot {

/// A sound's strongest reverb sends, strongest first. No function here allocates.
struct ReverbSends {
  struct Send {
    uint32_t bus = 0;
    float gain = 0;
  };

  std::array<Send, 16> sends{};
  uint32_t count = 0;

  /// Takes the strongest of one gain for each bus, and overwrites the gains.
  static ReverbSends strongest_of(std::span<float> gains);
  static ReverbSends of(const ReverbRouting& routing, const Mix& mix);
  /// Returns the sends whose energies lie `share` of the way from these to `to`.
  [[nodiscard]] ReverbSends blended_with(const ReverbSends& to, float share) const;
};

}  // namespace earshot
