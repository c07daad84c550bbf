#include "audio/game/output_pacer.h"

namespace earshot {

OutputPacer::OutputPacer(Mixer& mixer, uint32_t rate_hz)
    : mixer_(mixer), channels_(mixer.channels()), ready_(channels_ * block_frames), taken_(ready_.size()) {
  if (rate_hz == sample_rate_hz) return;
  const double speed = static_cast<double>(sample_rate_hz) / rate_hz;
  const double narrowing = std::max(speed, 1.0);
  // With this many taps the filter's slope is narrow enough to end at the lower rate's Nyquist frequency.
  const auto taps = static_cast<size_t>(8 * std::lround(std::ceil(8 * narrowing)));
  table_.emplace(taps, 2048, 0.915 / narrowing);
  motion_.step = std::llround(speed * 0x1p32);
  mixed_.resize(ready_.size());
  windows_.assign(channels_, std::vector<float>(taps + static_cast<size_t>((speed + 2) * block_frames)));
  window_frames_ = taps / 2 - 1;
}

void OutputPacer::resample_block(const SincTable& table) {
  const int64_t end = motion_.place + motion_.step * static_cast<int64_t>(block_frames);
  const auto used_frames = static_cast<size_t>(end >> 32);
  for (; window_frames_ < used_frames + table.taps; window_frames_ += block_frames) {
    mixer_.render(mixed_);
    for (size_t sample = 0; sample < mixed_.size(); ++sample)
      windows_[sample % channels_][window_frames_ + sample / channels_] = mixed_[sample];
  }
  for (size_t channel = 0; channel < channels_; ++channel) {
    std::vector<float>& window = windows_[channel];
    Block block;
    interpolate(window.data(), table.weights, table.taps, motion_, block);
    for (size_t frame = 0; frame < block_frames; ++frame) ready_[frame * channels_ + channel] = block[frame];
    std::copy(&window[used_frames], &window[window_frames_], window.begin());
  }
  window_frames_ -= used_frames;
  motion_.place = end & 0xFFFF'FFFF;
}

void OutputPacer::render(std::span<float> output) {
  while (!output.empty()) {
    if (taken_ == ready_.size()) {
      if (table_) {
        resample_block(*table_);
      } else {
        mixer_.render(ready_);
      }
      taken_ = 0;
    }
    const size_t count = std::min(output.size(), ready_.size() - taken_);
    std::copy_n(&ready_[taken_], count, output.begin());
    taken_ += count;
    output = output.subspan(count);
  }
}

}  // namespace earshot
