#pragma once

#include <cstdint>

#include "core/base/names.h"

namespace earshot {

/// A property of a hybrid bake's sound that categories and volumes can both set and scale.
enum class Trait : uint8_t {
  decay_tilt,  ///< Its value is the high band's decay time divided by the low band's. A scale multiplies its logarithm.
  transmission,  ///< Its value is the loss through walls in dB. A scale is a gain in dB.
  reverb_focus,  ///< Its value is the length of the reverb's direction. A scale is a factor.
  late_echo,     ///< Its value is the echo's level in dB. A scale is a gain in dB.
};
inline constexpr Names<Trait, 4> trait_names{{"decay_tilt", "transmission", "reverb_focus", "late_echo"}};

template <typename Value>
using ByTrait = ByEnum<Trait, Value, trait_names.names.size()>;

/// The scale of each trait that changes nothing.
inline constexpr ByTrait<float> neutral_trait_scales{{1, 0, 1, 0}};

/// The function `kept * value + added`. This form lets a change that scales a value blend with one that replaces it.
struct Affine {
  float kept = 1;
  float added = 0;

  void blend_to(Affine other, float weight) {
    kept += weight * (other.kept - kept);
    added += weight * (other.added - added);
  }
  [[nodiscard]] float of(float value) const { return kept * value + added; }
};

}  // namespace earshot
