#include "audio/reverb/band_combiner.h"

#include "core/signal/filter.h"

namespace earshot {

BandCombiner::AllPass::AllPass(float crossover_hz, size_t first_pole) {
  constexpr float order = 11;
  for (size_t number = 0; number < sections_.size(); ++number) {
    const size_t pole = first_pole + 2 * number;
    const float damping = 2 * std::cos(std::numbers::pi_v<float> * static_cast<float>(pole) / order);
    const auto [first, second, third] = weights_for_tuning(tuning_for(crossover_hz), damping);
    sections_[number] = {{all4(first), all4(second), all4(third)}, all4(-2 * damping)};
    if (pole > 0) continue;
    // Pole 0 is a single real pole. Its section has that pole twice, and these gains cancel one of the two.
    sections_[number].input_gain = all4(-1);
    sections_[number].band_gain = sections_[number].low_gain = all4(2);
  }
}

void BandCombiner::AllPass::process(QuadBlock& frames) {
  // The copy can stay in registers.
  std::array sections = sections_;
  for (Float4& frame : frames) {
    Float4 value = frame;
    for (Section& section : sections) {
      const Float4 difference = value - section.low_state;
      const Float4 band = section.weights[0] * section.band_state + section.weights[1] * difference;
      const Float4 rise = section.weights[1] * section.band_state + section.weights[2] * difference;
      const Float4 low = section.low_state + rise;
      section.band_state = band + band - section.band_state;
      section.low_state = low + rise;
      value = section.input_gain * value + section.band_gain * band + section.low_gain * low;
    }
    frame = value;
  }
  sections_ = sections;
}

void BandCombiner::cross(QuadBlock& lower, QuadBlock upper, std::array<AllPass, 2>& filters) {
  for (size_t frame = 0; frame < block_frames; ++frame) {
    const Float4 half_difference = 0.5F * (lower[frame] - upper[frame]);
    lower[frame] = 0.5F * (lower[frame] + upper[frame]);
    upper[frame] = half_difference;
  }
  filters[0].process(lower);
  filters[1].process(upper);
  add_ramped(upper, {1, 1}, lower.data());
}

QuadBlock BandCombiner::process(const ByEnum<Band, QuadBlock, 3>& inputs) {
  QuadBlock combined = inputs[Band::low];
  cross(combined, inputs[Band::mid], low_to_mid_);
  QuadBlock highs = inputs[Band::high];
  high_alignment_.process(highs);
  cross(combined, highs, mid_to_high_);
  return combined;
}

}  // namespace earshot
