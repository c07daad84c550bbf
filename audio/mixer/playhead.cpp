#include "audio/mixer/playhead.h"

#include "audio/dsp/sinc.h"
#include "core/runtime/design/mix.h"

namespace earshot {
namespace {

/// The travel delay changes no faster than it would for a source that moves at a tenth of the speed of sound.
constexpr float most_delay_per_block = 0.1F * block_frames;
constexpr float highest_speed = 4;
constexpr size_t most_frames_per_block = 6 * block_frames;

/// Up to this speed, anything that aliases lands above 23 kHz, so the whole spectrum is kept.
constexpr float unfiltered_speed = 1.03F;
constexpr float tables_per_octave = 6;

/// Returns the tables for rising speeds. Each removes what would pass 24 kHz at its highest speed.
const std::vector<SincTable>& sinc_tables() {
  static const std::vector<SincTable> tables = [] {
    constexpr double taps = 32;
    constexpr double phases = 1024;
    // The filter's slope is 8 kHz wide, so a cutoff of 20 kHz ends at the Nyquist frequency.
    constexpr double cutoff = 20.0 / 24;
    std::vector<SincTable> made{SincTable(std::lround(taps), std::lround(phases), 1)};
    while (made.back().taps < 2 * Playhead::reach_frames) {
      const double speed = std::exp2(static_cast<double>(made.size()) / tables_per_octave);
      made.emplace_back(8 * std::lround(std::ceil(taps * speed / 8)), std::lround(phases / speed), cutoff / speed);
    }
    return made;
  }();
  return tables;
}

const SincTable& table_for(float speed) {
  const std::vector<SincTable>& tables = sinc_tables();
  if (speed <= unfiltered_speed) return tables.front();
  return tables[std::min(static_cast<size_t>(std::ceil(tables_per_octave * std::log2(speed) - 1e-3F)),
                         tables.size() - 1)];
}

}  // namespace

Playhead::Playhead(const LaneSource& source, float speed, float delay_s) : source_(source) {
  set_target(speed, delay_s);
  pitch_speed_.arrive();
  speed_ = pitch_speed_.target;
  position_ = first_heard_frame(source.first_frame, speed_, delay_s);
  delay_frames_ = wanted_delay_frames_;
}

void Playhead::prepare() {
  sinc_tables();
}

double Playhead::first_heard_frame(double first_frame, float speed, float delay_s) {
  return std::round(first_frame - static_cast<double>(delay_s) * sample_rate_hz * speed);
}

float Playhead::speed_for(float pitch_semitones) {
  return std::exp2(std::clamp(pitch_semitones, -max_pitch_semitones, max_pitch_semitones) / 12);
}

void Playhead::set_target(float speed, float delay_s) {
  pitch_speed_.target = std::min(speed * source_.rate_ratio, highest_speed);
  wanted_delay_frames_ = delay_s * sample_rate_hz;
}

Glide::Ramp Playhead::advance() {
  // The delay follows its target with critical damping, slowly enough to smooth the steps between updates.
  const float behind_frames = wanted_delay_frames_ - delay_frames_;
  delay_per_block_ +=
      0.2F * (std::clamp(0.05F * behind_frames, -most_delay_per_block, most_delay_per_block) - delay_per_block_);
  if (std::abs(behind_frames) < 0.5F && std::abs(delay_per_block_) < 0.05F) delay_per_block_ = 0;
  delay_frames_ += delay_per_block_;

  const Glide::Ramp speed{speed_, pitch_speed_.step().to * (1 - delay_per_block_ / block_frames)};
  speed_ = speed.to;
  if (source_.stream != nullptr) source_.stream->release_before(static_cast<int64_t>(position_) - reach_frames);
  position_ += (static_cast<double>(speed.from) + speed.to) / 2 * block_frames;
  return speed;
}

bool Playhead::fetch(int64_t first_frame, std::span<float> output) const {
  const Clip& clip = *source_.clip;
  const bool wraps = source_.loop && !clip.is_streamed();
  const std::vector<float>& held =
      (source_.loop && !clip.as_loop.empty() ? clip.as_loop : clip.channels)[source_.channel];
  for (int64_t frame = first_frame; !output.empty();) {
    const int64_t into_loop = frame - clip.loop_start;
    const int64_t index =
        wraps && into_loop >= 0 ? clip.loop_start + into_loop % (std::ssize(held) - clip.loop_start) : frame;
    if (index >= std::ssize(held))
      return source_.stream == nullptr || source_.stream->copy(source_.channel, frame, output);
    const int64_t count = std::min(index < 0 ? -index : std::ssize(held) - index, std::ssize(output));
    if (index >= 0) std::copy_n(&held[index], count, output.begin());
    output = output.subspan(count);
    frame += count;
  }
  return true;
}

bool Playhead::read(Block& samples) {
  samples = {};
  const double start = position_;
  const auto whole = static_cast<int64_t>(std::floor(start));
  const Glide::Ramp speed = advance();
  if (speed.from == 1 && speed.to == 1 && start == static_cast<double>(whole)) return fetch(whole, samples);

  std::array<float, most_frames_per_block> window{};
  if (!fetch(whole + 1 - reach_frames,
             std::span(window).first(static_cast<size_t>(position_ - start) + 2 * reach_frames + 2)))
    return false;
  // The position is in fixed point, in units of 2^-32 frames, which is faster to step than a double.
  constexpr double units_per_frame = 0x1p32;
  const auto bend = static_cast<int64_t>((speed.to - speed.from) * units_per_frame / block_frames);
  const ReadMotion motion{static_cast<int64_t>((start - static_cast<double>(whole)) * units_per_frame),
                          static_cast<int64_t>(speed.from * units_per_frame) + bend / 2, bend};
  const auto read_with = [&](const SincTable& table, Block& output) {
    interpolate(&window[reach_frames - table.taps / 2], table.weights, table.taps, motion, output);
  };
  read_with(table_for(speed.to), samples);
  if (&table_for(speed.from) == &table_for(speed.to)) return true;
  Block before{};
  read_with(table_for(speed.from), before);
  for (size_t frame = 0; frame < block_frames; ++frame)
    samples[frame] = std::lerp(before[frame], samples[frame], share_of_block(frame));
  return true;
}

}  // namespace earshot
