#include "audio/filters/swept_section.h"

#include <algorithm>
#include <utility>

namespace earshot {

void SweptSection::sweep_to(const Coefficients& coefficients) {
  if (is_idle()) {
    // The states mean nothing while the section is idle, and it wakes with the weights that it is going to need.
    band_state_ = low_state_ = 0;
    std::copy_n(coefficients.begin(), 3, to_.begin());
  }
  from_ = to_;
  to_ = coefficients;
}

void SweptSection::process(Block& samples) {
  if (is_idle()) return;
  for (size_t frame = 0; frame < block_frames; ++frame) {
    const auto coefficient = [&](size_t number) {
      return from_[number] + share_of_block(frame) * (to_[number] - from_[number]);
    };
    WeightedFilter<float> filter{{coefficient(0), coefficient(1), coefficient(2)}, band_state_, low_state_};
    const auto [low, high] = filter.process(samples[frame]);
    const float band = (samples[frame] - low - high) / butterworth_damping;
    samples[frame] = coefficient(3) * samples[frame] + coefficient(4) * band + coefficient(5) * low;
    band_state_ = filter.band_state;
    low_state_ = filter.low_state;
  }
}

bool SweptSection::process_group(std::span<SweptSection* const> sections, const GroupBlock& input, GroupBlock& output) {
  if (std::ranges::all_of(sections, &SweptSection::is_idle)) return false;
  SectionGroup group;
  for (size_t signal = 0; signal < sections.size(); ++signal) {
    const SweptSection& section = *sections[signal];
    for (size_t number = 0; number < section.from_.size(); ++number) {
      group.from[number][signal] = section.from_[number];
      group.change[number][signal] = section.to_[number] - section.from_[number];
    }
    group.band_states[signal] = section.band_state_;
    group.low_states[signal] = section.low_state_;
  }
  filter_group(group, input, output);
  for (size_t signal = 0; signal < sections.size(); ++signal) {
    sections[signal]->band_state_ = group.band_states[signal];
    sections[signal]->low_state_ = group.low_states[signal];
  }
  return true;
}

}  // namespace earshot
