#pragma once

#include <array>
#include <vector>

#include "core/signal/reverb_texture.h"

namespace earshot {

using StereoResponse = std::array<std::vector<float>, 2>;

std::vector<float> interleaved(const StereoResponse& response);

/// How a texture becomes a response.
struct ResponseShape {
  float decay_s = 1;  ///< At 500 Hz.
  bool outdoor = false;
  size_t place = 0;  ///< In its row. With `outdoor` it makes the response unrelated to those that it is blended with.
  ByBand decay_ratios{1, 1, 1, 1, 1, 1, 1, 1};
  ByBand energy_shares = flat_band_shares();  ///< Of the first 200 ms.
};

/// For generated responses: the highs die sooner, and outdoors much sooner.
ByBand natural_decay_ratios(bool outdoor);

/// Each band falls exponentially. The first 200 ms have an energy of 1, summed over both channels.
StereoResponse shape_response(const ReverbTexture& texture, const ResponseShape& shape);

/// The first 200 ms, and what comes after them.
StereoResponse early_part(StereoResponse response);
StereoResponse late_part(StereoResponse response);

/// The energy of the first 200 ms, summed over both channels.
double early_energy(const StereoResponse& response);

/// T20 in the 500 Hz octave, of both channels' energy.
float decay_at_500_hz(const StereoResponse& response);

}  // namespace earshot
