#include "audio/reverb/reverb_channel.h"

#include <utility>

namespace earshot {
namespace {

float gain_after_repeat(float decay_s) {
  return std::pow(10.0F, -3.0F * texture_frames / sample_rate_hz / decay_s);
}

}  // namespace

ReverbChannel::ReverbChannel(const BusResponse& response, size_t stagger)
    : convolver_(response.start, stagger), ringing_blocks_(convolver_.ringing_blocks()) {
  if (!response.repeats) return;
  earlier_inputs_.resize(texture_frames / block_frames);
  // The reverb runs until its slowest octave has fallen by 100 dB, so that stopping it is not heard.
  ringing_blocks_ += static_cast<size_t>(100.0F / 60 * std::ranges::max(response.decays_s) / block_s);
  for (const Band band : band_names.all()) repeat_gains_[band] = gain_after_repeat(response.decay_s(band));
  constexpr size_t octave_8_khz = 6;
  top_gain_ = std::min(gain_after_repeat(response.decays_s[octave_8_khz]) / repeat_gains_[Band::high], 1.0F);
  std::ranges::transform(filter_weights_for(5657), top_shelf_.weights.begin(), all4);
}

void ReverbChannel::send(Band band, const QuadBlock& field, Glide::Ramp gain) {
  add_ramped(field, gain, inputs_[band].data());
  has_input_ = true;
}

void ReverbChannel::fade_input(int from, int to, int steps) {
  for (QuadBlock& input : inputs_.values) {
    for (size_t frame = 0; frame < block_frames; ++frame) input[frame] *= all4(fade_at(frame, from, to, steps));
  }
}

void ReverbChannel::add_repeat() {
  QuadBlock& earlier = earlier_inputs_[oldest_];
  for (const Band band : {Band::low, Band::mid})
    add_ramped(earlier, {repeat_gains_[band], repeat_gains_[band]}, inputs_[band].data());
  const float slope_gain = std::sqrt(top_gain_);
  for (Float4& frame : earlier) {
    const auto [low, high] = top_shelf_.process(frame);
    frame = low + top_gain_ * high + slope_gain * (frame - low - high);
  }
  add_ramped(earlier, {repeat_gains_[Band::high], repeat_gains_[Band::high]}, inputs_[Band::high].data());
}

bool ReverbChannel::add_block(QuadBlock& output) {
  if (std::exchange(has_input_, false)) blocks_left_ = ringing_blocks_;
  if (blocks_left_ == 0) return false;
  --blocks_left_;
  // The feedback ends in time for the convolver to run empty.
  const bool is_fed_back = blocks_left_ > convolver_.ringing_blocks();
  if (!earlier_inputs_.empty() && is_fed_back) add_repeat();
  const QuadBlock combined = combiner_.process(inputs_);
  inputs_ = {};
  if (!earlier_inputs_.empty()) {
    earlier_inputs_[oldest_] = combined;
    oldest_ = (oldest_ + 1) % earlier_inputs_.size();
  }
  convolver_.add_block(combined, output);
  return true;
}

}  // namespace earshot
