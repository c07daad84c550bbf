// The mixer's innermost loops. Highway compiles them for several instruction sets, and picks the best at run time.
#pragma once

#include <cstdint>
#include <span>

#include "audio/dsp/block.h"

namespace earshot {

/// The kernels take any address, but are faster for one that is a multiple of this.
inline constexpr size_t vector_bytes = 32;

/// Adds `samples` to `output` with a gain that moves linearly from `from_gain`, and reaches `to_gain` at the last
/// sample. The number of samples must be a multiple of 32.
void add_with_ramp(std::span<const float> samples, float from_gain, float to_gain, float* output);

/// A block's spectrum. The real and imaginary parts are separate arrays, so that loops can be vectorised.
struct alignas(vector_bytes) BlockSpectrum {
  static constexpr size_t bins = block_frames;
  std::array<float, bins> real{};
  std::array<float, bins> imaginary{};
};

void add_product(const BlockSpectrum& one, const BlockSpectrum& other, BlockSpectrum& sum);

/// The number of signals that are filtered side by side.
inline constexpr size_t group_size = 16;
using GroupFrame = std::array<float, group_size>;
using GroupBlock = std::array<GroupFrame, block_frames>;

/// One SweptSection for each signal of a group.
struct alignas(vector_bytes) SectionGroup {
  std::array<GroupFrame, 6> from{};    ///< The coefficients at the start of the block.
  std::array<GroupFrame, 6> change{};  ///< How much the coefficients change by the end of the block.
  GroupFrame band_states{};
  GroupFrame low_states{};
};

/// `input` and `output` may be the same block.
void filter_group(SectionGroup& sections, const GroupBlock& input, GroupBlock& output);

/// A read position that moves through a signal. Its members are in units of 2^-32 frames.
struct ReadMotion {
  int64_t place = 0;
  int64_t step = 0;
  int64_t bend = 0;  ///< The change of `step` from one frame to the next.
};

/// Fills `output` with weighted sums of `taps` samples of `window`, each starting at the position's whole frame.
/// `weights` has a row of `taps` weights for each of several evenly spaced fractions of a frame, from 0 to 1 inclusive.
/// `taps` must be a multiple of 8.
void interpolate(const float* window, std::span<const float> weights, size_t taps, ReadMotion motion, Block& output);

}  // namespace earshot
