#include "audio/filters/lane_filters.h"

namespace earshot {
namespace {

void interleave(const std::array<Block, group_size>& signals, size_t count, GroupBlock& frames) {
  for (size_t first = 0; first < count; first += 4) {
    for (size_t frame = 0; frame < block_frames; frame += 4) {
      const auto row = [&](size_t offset) { return Float4::load(&signals[first + offset][frame]); };
      const std::array<Float4, 4> columns = transposed({row(0), row(1), row(2), row(3)});
      for (size_t offset = 0; offset < 4; ++offset) columns[offset].store(&frames[frame + offset][first]);
    }
  }
}

void separate(const GroupBlock& frames, size_t count, std::array<Block, group_size>& signals) {
  for (size_t first = 0; first < count; first += 4) {
    for (size_t frame = 0; frame < block_frames; frame += 4) {
      const auto row = [&](size_t offset) { return Float4::load(&frames[frame + offset][first]); };
      const std::array<Float4, 4> columns = transposed({row(0), row(1), row(2), row(3)});
      for (size_t offset = 0; offset < 4; ++offset) columns[offset].store(&signals[first + offset][frame]);
    }
  }
}

}  // namespace

void LaneFilters::set_target(const Mix& mix) {
  highpass_.set_target(mix.highpass_hz);
  const auto set_path = [&](SoundPath path, float level_db, const Tone& tone, float lowpass_hz) {
    tones_[path].set_target(level_db, tone);
    lowpasses_[path].set_target(lowpass_hz);
  };
  set_path(SoundPath::air, mix.dry_db, mix.dry_tone, mix.lowpass_hz);
  set_path(SoundPath::through_walls, mix.through_db, mix.through_tone, mix.through_lowpass_hz);
  set_path(SoundPath::reverb, mix.wet_db, {}, mix.wet_lowpass_hz);
  set_path(SoundPath::late_echo, mix.late_echo_db, mix.late_echo_tone, mix.wet_lowpass_hz);
}

void LaneFilters::arrive() {
  highpass_.arrive();
  for (const SoundPath path : sound_paths) {
    lowpasses_[path].arrive();
    tones_[path].arrive();
  }
}

ByPath<Glide::Ramp> LaneFilters::step() {
  highpass_.step();
  ByPath<Glide::Ramp> gains;
  for (const SoundPath path : sound_paths) {
    lowpasses_[path].step();
    gains[path] = tones_[path].step();
  }
  return gains;
}

void FilterGroup::process(std::span<LaneFilters* const> lanes) {
  const auto run = [&](const auto& section_of, const GroupBlock& input, GroupBlock& output) {
    std::array<SweptSection*, group_size> sections{};
    std::ranges::transform(lanes, sections.begin(), section_of);
    return SweptSection::process_group(std::span(sections).first(lanes.size()), input, output) ? &output : &input;
  };
  interleave(inputs, lanes.size(), highpassed_);
  run([](LaneFilters* lane) { return &lane->highpass_.section; }, highpassed_, highpassed_);
  for (const SoundPath path : sound_paths) {
    const auto is_silent = [&](const LaneFilters* lane) { return lane->is_silent(path); };
    if (path != SoundPath::air && std::ranges::all_of(lanes, is_silent)) continue;
    const GroupBlock* signal =
        run([&](LaneFilters* lane) { return &lane->lowpasses_[path].section; }, highpassed_, filtered_);
    for (size_t shelf = 0; shelf < std::tuple_size_v<decltype(ToneFilter::sections)>; ++shelf)
      signal = run([&](LaneFilters* lane) { return &lane->tones_[path].sections[shelf]; }, *signal, filtered_);
    separate(*signal, lanes.size(), outputs[path]);
  }
}

}  // namespace earshot
