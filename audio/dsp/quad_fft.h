#pragma once

#include <complex>
#include <span>
#include <vector>

#include "core/base/float4.h"

namespace earshot {

struct QuadBin {
  Float4 real;
  Float4 imaginary;
};

/// The transform for overlap-save convolution of four real signals at once. RealFft takes one signal at a time, which
/// is too slow for the reverbs.
///
/// A window of 2N frames becomes N complex bins. The bins lie between those of an ordinary transform and are in no
/// useful order, so they serve only for products. A product convolves two windows, and what wraps around changes its
/// sign. Overlap-save discards that part anyway.
class QuadFft {
 public:
  /// `bins` must be a power of 4.
  explicit QuadFft(size_t bins);

  /// Transforms the window whose two halves are given. Does not allocate.
  void forward(std::span<const Float4> older, std::span<const Float4> newer, std::span<QuadBin> spectrum) const;
  /// Writes the newer half of a spectrum's window, and overwrites the spectrum. Does not allocate.
  void inverse(std::span<QuadBin> spectrum, std::span<Float4> newer) const;

 private:
  std::vector<std::complex<float>> twists_;    ///< A quarter turn in N steps, which moves the bins.
  std::vector<std::complex<float>> twiddles_;  ///< A whole turn backward in N steps.
};

}  // namespace earshot
