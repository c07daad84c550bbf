#pragma once

#include "audio/dsp/kernels.h"
#include "core/signal/filter.h"

namespace earshot {

/// A two-pole filter whose coefficients move linearly over each block. It is a WeightedFilter whose output is a mix of
/// its input, its band-pass and its low-pass signal.
class SweptSection {
 public:
  /// The three weights of the WeightedFilter, and then the gains of the input, the band-pass and the low-pass signal.
  using Coefficients = std::array<float, 6>;

  /// Starts a block, at the end of which the section has these coefficients.
  void sweep_to(const Coefficients& coefficients);
  /// Starts a block in which the coefficients stay as they are.
  void hold() { from_ = to_; }

  /// Returns whether the section leaves the current block unchanged.
  [[nodiscard]] bool is_idle() const { return passes_all(from_) && passes_all(to_); }
  void process(Block& samples);

  /// Runs each signal of a group through its own section, which is several times as fast as process(). `input` and
  /// `output` may be the same block. If every section is idle, returns false and leaves `output` alone.
  static bool process_group(std::span<SweptSection* const> sections, const GroupBlock& input, GroupBlock& output);

 private:
  static bool passes_all(const Coefficients& coefficients) {
    return coefficients[3] == 1 && coefficients[4] == 0 && coefficients[5] == 0;
  }

  Coefficients from_{0, 0, 0, 1, 0, 0};
  Coefficients to_ = from_;
  float band_state_ = 0;
  float low_state_ = 0;
};

}  // namespace earshot
