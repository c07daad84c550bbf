// What the demos' sounds are made from.

#pragma once

#include <algorithm>
#include <filesystem>
#include <numbers>
#include <vector>

#include "core/base/space.h"
#include "core/signal/filter.h"
#include "core/signal/noise.h"

namespace earshot {

using Loop = std::vector<float>;
inline constexpr double turn = 2 * std::numbers::pi;

inline size_t frames_in(float seconds) {
  return static_cast<size_t>(seconds * sample_rate_hz);
}

/// Adds `sample(time_s)` for `length_s`. What passes the loop's end comes round to its start, so it has no seam.
template <typename Sample>
void add_event(Loop& loop, float start_s, float length_s, const Sample& sample) {
  for (size_t frame = 0; frame < frames_in(length_s); ++frame) {
    loop[(frames_in(start_s) + frame) % loop.size()] +=
        static_cast<float>(sample(static_cast<double>(frame) / sample_rate_hz));
  }
}

void add_noise_burst(Loop& loop, Noise& noise, float start_s, Vec2 band_hz, float fall_s, float gain);
void add_ring(Loop& loop, float start_s, float pitch_hz, float fall_s, float gain);
void add_steady_noise(Loop& loop, Noise& noise, Vec2 band_hz, float gain);
Loop make_rain(Noise& noise);

struct Speaker {
  std::string voice = "en-gb";
  int pitch = 50;  ///< From 0 to 99.
  int words_per_minute = 150;
};
Loop make_speech(const std::string& words, const Speaker& speaker, float pause_s,
                 const std::filesystem::path& scratch_file);

/// With a peak of 0.7.
void write_loop(const std::filesystem::path& file, const Loop& loop);
/// With this mean level, so that one can fade into another.
void write_levelled(const std::filesystem::path& file, const std::vector<Loop>& channels, float rms);

}  // namespace earshot
