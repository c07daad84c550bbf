#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "core/signal/reverb/reverb_texture.h"
#include "core/signal/sample_rate.h"

namespace earshot {

using StereoResponse = std::array<std::vector<float>, 2>;

std::vector<float> interleaved(const StereoResponse& response);

/// The parameters with which shape_response() turns a reverb texture into an impulse response.
struct ResponseShape {
  float decay_s = 1;  ///< The decay time at 500 Hz.
  bool outdoor = false;
  /// The index of the slot in its row of the reverb set. Together with `outdoor`, the index decorrelates the response
  /// from the responses that it is blended with.
  size_t place = 0;
  ByBand decay_ratios{1, 1, 1, 1, 1, 1, 1, 1};  ///< Each band's decay time as a multiple of `decay_s`.
  ByBand energy_shares = flat_band_shares();    ///< Each band's share of the energy of the first 200 ms.
  size_t max_frames = SIZE_MAX;                 ///< A longer response is cut off here.
};

/// Returns the decay ratios for generated responses. High frequencies decay faster, and much faster outdoors. The two
/// octaves of each of a hybrid bake's bands have the same ratio, so that the band has one decay time.
ByBand natural_decay_ratios(bool outdoor);

/// Returns an impulse response in which each band of `texture` decays exponentially. The first 200 ms have an energy of
/// 1, summed over both channels.
StereoResponse shape_response(const ReverbTexture& texture, const ResponseShape& shape);

/// The middle of the fade from early_part() to late_part().
inline constexpr size_t late_part_start_frame = 205 * sample_rate_hz / 1000;

/// Returns the first 200 ms of a response, followed by a short fade-out.
StereoResponse early_part(StereoResponse response);
/// Returns a response with its first 200 ms silenced. The rest fades in as early_part() fades out.
StereoResponse late_part(StereoResponse response);

/// Returns the energy of the first 200 ms, summed over both channels.
double early_energy(const StereoResponse& response);

/// Returns the decay time (T20) in the 500 Hz octave, measured on the summed energy of both channels.
float decay_at_500_hz(const StereoResponse& response);

}  // namespace earshot
