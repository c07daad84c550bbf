#include "audio/mixer/wall_echoes.h"

#include <utility>

namespace earshot {
namespace {

constexpr size_t history_frames = 256 * block_frames;
static_assert(history_frames > max_echo_delay_s * sample_rate_hz + block_frames);

size_t delay_frames_of(const EchoTap& tap) {
  return static_cast<size_t>(std::lround(std::clamp(tap.delay_s, 0.0F, max_echo_delay_s) * sample_rate_hz));
}

}  // namespace

void WallEchoes::Line::set_target(const EchoTap& tap) {
  gain_.target = db_to_gain(tap.level_db);
  // If there is no longer a wall, the echo keeps its delay and filters while it fades out.
  if (gain_.target == 0) return;
  highpass_.set_target(tap.highpass_hz);
  lowpass_.set_target(tap.lowpass_hz);
  notch_octaves_.target = std::log2(std::clamp(tap.notch_hz, open_highpass_hz, open_lowpass_hz) / open_highpass_hz);
  constexpr size_t least_change_frames = sample_rate_hz / 4000;
  const size_t wanted = delay_frames_of(tap);
  if (fade_ == fade_blocks && std::max(wanted, delay_frames_) - std::min(wanted, delay_frames_) > least_change_frames) {
    previous_delay_frames_ = std::exchange(delay_frames_, wanted);
    fade_ = 0;
  }
}

void WallEchoes::Line::start(const EchoTap& tap) {
  *this = {};
  delay_frames_ = delay_frames_of(tap);
  set_target(tap);
  gain_.arrive();
  highpass_.arrive();
  lowpass_.arrive();
  notch_octaves_.arrive();
}

void WallEchoes::Line::filter(Block& samples) {
  highpass_.step();
  highpass_.section.process(samples);
  lowpass_.step();
  lowpass_.section.process(samples);
  if (notch_octaves_.is_zero()) return;
  // The notch fades in over its first quarter octave. At full depth it removes 3/4 of the amplitude, or 12 dB.
  const auto [from, to] = notch_octaves_.step();
  const Glide::Ramp depth{0.75F * std::min(4 * from, 1.0F), 0.75F * std::min(4 * to, 1.0F)};
  const std::array first = filter_weights_for(open_highpass_hz * std::exp2(from));
  const std::array last = filter_weights_for(open_highpass_hz * std::exp2(to));
  for (size_t frame = 0; frame < block_frames; ++frame) {
    for (size_t weight = 0; weight < 3; ++weight)
      notch_.weights[weight] = Glide::Ramp{first[weight], last[weight]}.at(frame);
    const auto [low, high] = notch_.process(samples[frame]);
    samples[frame] += depth.at(frame) * (low + high - samples[frame]);
  }
}

void WallEchoes::Line::add_block(const EchoTap& tap, std::span<const float> history, size_t first_frame,
                                 Block& output) {
  set_target(tap);
  if (gain_.is_zero()) return;
  const auto delayed = [&](size_t frame, size_t delay_frames) {
    return history[(first_frame + frame + history_frames - delay_frames) % history_frames];
  };
  Block samples{};
  for (size_t frame = 0; frame < block_frames; ++frame) samples[frame] = delayed(frame, delay_frames_);
  if (fade_ < fade_blocks) {
    for (size_t frame = 0; frame < block_frames; ++frame) {
      const float going = 1 - fade_at(frame, fade_, fade_ + 1, fade_blocks);
      samples[frame] += going * (delayed(frame, previous_delay_frames_) - samples[frame]);
    }
    ++fade_;
  }
  filter(samples);
  add_ramped(samples, gain_.step(), output.data());
}

WallEchoes::WallEchoes(Layout layout, const std::shared_ptr<const Hrtf>& hrtf) {
  for (Instance& instance : instances_.values) instance.history.resize(history_frames);
  if (layout == Layout::binaural) {
    binaural_ = std::make_unique<BinauralMixer>(hrtf, echo_yaws_deg.size());
    return;
  }
  for (size_t line = 0; line < echo_yaws_deg.size(); ++line) {
    std::ranges::transform(pan(layout, facing(echo_yaws_deg[line]), 0), speaker_gains_[line].begin(),
                           [](float share) { return std::sqrt(share); });
  }
}

void WallEchoes::send(EchoKind kind, const Block& samples, Glide::Ramp gain) {
  add_ramped(samples, gain, instances_[kind].input.data());
  instances_[kind].has_input = true;
}

void WallEchoes::add_block(std::span<Block> speakers) {
  std::array<Block, 4> echoes{};
  bool is_heard = false;
  for (const EchoKind kind : echo_kind_names.all()) {
    Instance& instance = instances_[kind];
    if (std::exchange(instance.has_input, false)) {
      for (size_t line = 0; line < echoes.size() && instance.ringing_blocks == 0; ++line)
        instance.lines[line].start(taps_[kind][line]);
      // Keep processing until the whole history is silent again.
      instance.ringing_blocks = history_frames / block_frames + 1;
    }
    if (instance.ringing_blocks == 0) continue;
    --instance.ringing_blocks;
    is_heard = true;
    std::ranges::copy(std::exchange(instance.input, {}), instance.history.begin() + frame_);
    for (size_t line = 0; line < echoes.size(); ++line)
      instance.lines[line].add_block(taps_[kind][line], instance.history, frame_, echoes[line]);
  }
  frame_ = (frame_ + block_frames) % history_frames;
  if (!is_heard) return;
  for (size_t line = 0; line < echoes.size(); ++line) {
    if (binaural_) binaural_->add(line, echoes[line], facing(echo_yaws_deg[line]));
    for (size_t channel = 0; channel < speakers.size(); ++channel) {
      add_ramped(echoes[line], {speaker_gains_[line][channel], speaker_gains_[line][channel]},
                 speakers[channel].data());
    }
  }
  if (binaural_) binaural_->finish_block(speakers);
}

}  // namespace earshot
