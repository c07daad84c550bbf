#pragma once

#include <vector>

#include "audio/dsp/kernels.h"
#include "core/base/space.h"
#include "core/signal/files/hrtf_filters.h"

namespace earshot {

/// The left and the right ear's filter, as QuadFft transforms them.
using EarFilters = std::array<BlockSpectrum, 2>;

/// Head-related transfer functions for any direction, in the form that the mixer multiplies with.
class Hrtf {
 public:
  /// The latency that the filters add, compared with speaker output.
  static constexpr size_t latency_frames = 16;

  explicit Hrtf(const HrtfFilters& set);

  /// Writes both ears' filters for `direction`, which is relative to a head that faces -Z. As the vector's length falls
  /// from 1 to 0, the sound moves to the middle of the head. Does not allocate.
  void filters_for(Vec3 direction, EarFilters& filters) const;

 private:
  /// The minimum-phase filters for one direction. The interaural time difference is stored separately, so that
  /// neighbouring directions can be interpolated without phase cancellation.
  struct Measurement {
    EarFilters ears;
    float left_lag_frames = 0;
  };

  /// Replaces the rows from beyond `last_measured` to `pole`. They fade from that row to a filter that is the same for
  /// both ears, as it is for a sound from straight above or below.
  void fill_toward_pole(size_t last_measured, size_t pole);
  void delay(BlockSpectrum& ear, float lag_frames, float gain) const;

  std::vector<Measurement> grid_;
  std::vector<BlockSpectrum> delays_;
};

}  // namespace earshot
