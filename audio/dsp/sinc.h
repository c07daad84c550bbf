#pragma once

#include <cstddef>
#include <vector>

namespace earshot {

/// The weights that interpolate a signal between its samples: a sinc in a Blackman window.
struct SincTable {
  /// `cutoff` is a share of the Nyquist frequency. `tap_count` must be even.
  SincTable(size_t tap_count, size_t phases, double cutoff);

  size_t taps;
  /// One row of `taps` weights for each of `phases` + 1 evenly spaced positions between the two middle taps, including
  /// those taps' own positions.
  std::vector<float> weights;
};

}  // namespace earshot
