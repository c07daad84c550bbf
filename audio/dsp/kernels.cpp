#include "audio/dsp/kernels.h"

// Games do not link Highway's library, which detects the processor. Their build has the baseline and AVX2 only.
#if defined(EARSHOT_GAME_LIBRARY) && !defined(HWY_DISABLED_TARGETS)
#define HWY_DISABLED_TARGETS (HWY_SSSE3 | HWY_SSE4 | HWY_AVX3 | HWY_AVX3_DL)
#endif

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "audio/dsp/kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace earshot::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Floats = hn::CappedTag<float, 8>;
using Vector = hn::Vec<Floats>;

void add_with_ramp_here(std::span<const float> samples, float from_gain, float to_gain, float* output) {
  const Floats d;
  const size_t lanes = hn::Lanes(d);
  const float slope = (to_gain - from_gain) / static_cast<float>(samples.size());
  // Four vectors share the gain of their start, so that none has to wait for the previous vector's gain.
  const Vector within = hn::Iota(d, 1.0F) * hn::Set(d, slope);
  const Vector next = hn::Set(d, slope * static_cast<float>(lanes));
  for (size_t start = 0; start < samples.size(); start += 4 * lanes) {
    Vector gain = within + hn::Set(d, from_gain + slope * static_cast<float>(static_cast<int>(start)));
    for (size_t number = 0; number < 4; ++number, gain += next) {
      const size_t index = start + number * lanes;
      hn::StoreU(hn::MulAdd(hn::LoadU(d, &samples[index]), gain, hn::LoadU(d, output + index)), d, output + index);
    }
  }
}

void add_product_here(const BlockSpectrum& one, const BlockSpectrum& other, BlockSpectrum& sum) {
  const Floats d;
  for (size_t bin = 0; bin < BlockSpectrum::bins; bin += hn::Lanes(d)) {
    const Vector real = hn::LoadU(d, &one.real[bin]);
    const Vector imaginary = hn::LoadU(d, &one.imaginary[bin]);
    const Vector other_real = hn::LoadU(d, &other.real[bin]);
    const Vector other_imaginary = hn::LoadU(d, &other.imaginary[bin]);
    hn::StoreU(hn::LoadU(d, &sum.real[bin]) + hn::MulSub(real, other_real, imaginary * other_imaginary), d,
               &sum.real[bin]);
    hn::StoreU(hn::LoadU(d, &sum.imaginary[bin]) + hn::MulAdd(real, other_imaginary, imaginary * other_real), d,
               &sum.imaginary[bin]);
  }
}

/// Filters one frame of the signals that start at `first`, in the same way as SweptSection::process().
HWY_INLINE Vector filter_frame(const SectionGroup& sections, size_t first, Vector along, Vector input,
                               Vector& band_state, Vector& low_state) {
  const Floats d;
  const auto coefficient = [&](size_t number) HWY_ATTR {
    return hn::MulAdd(along, hn::LoadU(d, &sections.change[number][first]),
                      hn::LoadU(d, &sections.from[number][first]));
  };
  const Vector coupling = coefficient(1);
  const Vector difference = input - low_state;
  const Vector band = hn::MulAdd(coupling, difference, coefficient(0) * band_state);
  const Vector rise = hn::MulAdd(coefficient(2), difference, coupling * band_state);
  const Vector low = low_state + rise;
  const Vector two = hn::Set(d, 2.0F);
  band_state = hn::MulSub(two, band, band_state);
  low_state = hn::MulAdd(two, rise, low_state);
  return hn::MulAdd(coefficient(5), low, hn::MulAdd(coefficient(4), band, coefficient(3) * input));
}

void filter_group_here(SectionGroup& sections, const GroupBlock& input, GroupBlock& output) {
  const Floats d;
  // Each frame has to wait for the previous one, so two vectors are filtered at once to keep the processor busy.
  for (size_t first = 0; first < group_size; first += 2 * hn::Lanes(d)) {
    const size_t second = first + hn::Lanes(d);
    Vector first_band = hn::LoadU(d, &sections.band_states[first]);
    Vector first_low = hn::LoadU(d, &sections.low_states[first]);
    Vector second_band = hn::LoadU(d, &sections.band_states[second]);
    Vector second_low = hn::LoadU(d, &sections.low_states[second]);
    Vector along = hn::Zero(d);
    for (size_t frame = 0; frame < block_frames; ++frame) {
      along += hn::Set(d, 1.0F / block_frames);
      hn::StoreU(filter_frame(sections, first, along, hn::LoadU(d, &input[frame][first]), first_band, first_low), d,
                 &output[frame][first]);
      hn::StoreU(filter_frame(sections, second, along, hn::LoadU(d, &input[frame][second]), second_band, second_low), d,
                 &output[frame][second]);
    }
    hn::StoreU(first_band, d, &sections.band_states[first]);
    hn::StoreU(first_low, d, &sections.low_states[first]);
    hn::StoreU(second_band, d, &sections.band_states[second]);
    hn::StoreU(second_low, d, &sections.low_states[second]);
  }
}

void interpolate_here(const float* window, std::span<const float> weights, size_t taps, ReadMotion motion,
                      Block& output) {
  const Floats d;
  const auto phases = static_cast<int64_t>(weights.size() / taps - 1);
  for (float& sample : output) {
    const auto phase = static_cast<size_t>(((motion.place & 0xFFFF'FFFF) * phases + (int64_t{1} << 31)) >> 32);
    const float* samples = window + (motion.place >> 32);
    const float* row = &weights[phase * taps];
    Vector sums = hn::Zero(d);
    for (size_t tap = 0; tap < taps; tap += hn::Lanes(d))
      sums = hn::MulAdd(hn::LoadU(d, samples + tap), hn::LoadU(d, row + tap), sums);
    sample = hn::GetLane(hn::SumOfLanes(d, sums));
    motion.place += motion.step;
    motion.step += motion.bend;
  }
}

}  // namespace
}  // namespace earshot::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace earshot {

#ifndef EARSHOT_GAME_LIBRARY
HWY_EXPORT(add_with_ramp_here);
HWY_EXPORT(add_product_here);
HWY_EXPORT(filter_group_here);
HWY_EXPORT(interpolate_here);
#define EARSHOT_BEST(kernel) HWY_DYNAMIC_DISPATCH(kernel)
#elif (HWY_TARGETS & HWY_AVX2) != 0 && defined(__GNUC__)
#define EARSHOT_BEST(kernel)                                                                 \
  (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") ? HWY_CHOOSE_AVX2(kernel) \
                                                                   : &HWY_STATIC_DISPATCH(kernel))
#else
#define EARSHOT_BEST(kernel) HWY_STATIC_DISPATCH(kernel)
#endif

void add_with_ramp(std::span<const float> samples, float from_gain, float to_gain, float* output) {
  EARSHOT_BEST(add_with_ramp_here)(samples, from_gain, to_gain, output);
}

void add_product(const BlockSpectrum& one, const BlockSpectrum& other, BlockSpectrum& sum) {
  EARSHOT_BEST(add_product_here)(one, other, sum);
}

void filter_group(SectionGroup& sections, const GroupBlock& input, GroupBlock& output) {
  EARSHOT_BEST(filter_group_here)(sections, input, output);
}

void interpolate(const float* window, std::span<const float> weights, size_t taps, ReadMotion motion, Block& output) {
  EARSHOT_BEST(interpolate_here)(window, weights, taps, motion, output);
}

}  // namespace earshot
#endif
