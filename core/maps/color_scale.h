#pragma once

#include <string>
#include <vector>

#include "core/base/space.h"

namespace earshot {

/// Red, green, blue and opacity in sRGB, not premultiplied.
using Color = glm::u8vec4;

/// All are even in perceived lightness and readable with any colour blindness. Twilight is for angles, and coolwarm for
/// differences.
enum class Palette : uint8_t { viridis, plasma, twilight, coolwarm };

struct ColorScale {
  float low = 0;
  float high = 1;
  Palette palette = Palette::viridis;
  bool logarithmic = false;

  /// `low` is below `high`, and above 0 on a logarithmic scale.
  [[nodiscard]] bool is_valid() const { return high - low >= 1e-3F && (!logarithmic || low > 0); }

  /// 0 at `low` and 1 at `high`.
  [[nodiscard]] float share_of(float value) const;
  [[nodiscard]] Color color_at(float share) const;

  /// Round values for the legend and the contour lines, rising.
  [[nodiscard]] std::vector<float> ticks() const;

  bool operator==(const ColorScale&) const = default;
};

/// The largest 1, 2 or 5 times a power of ten that is no more than `value`.
float round_step_below(float value);

}  // namespace earshot
