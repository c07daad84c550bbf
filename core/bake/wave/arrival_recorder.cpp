#include "core/bake/wave/arrival_recorder.h"

#include <algorithm>
#include <numbers>
#include <numeric>
#include <utility>

#include "core/signal/reverb/reverb_response.h"

namespace earshot {
namespace {

/// A capture, the recording of one point's first arrival, starts to keep samples when the pressure exceeds this
/// threshold, which is -90 dB relative to the pulse at 1 m. The arrival's onset, where the pressure first comes within
/// 20 dB of its peak, is found in those samples afterwards. A louder arrival triggers longer before its onset.
constexpr float trigger_pressure = 3.16e-5F;
/// Fast marching overestimates a path's length by up to this fraction.
constexpr float marching_error = 0.08F;
/// Some points are not stored in the bake, and are measured only to be averaged into the stored points around them.
/// Such a point, marked by `no_tail`, is dropped if no sound reaches it this long after its earliest possible arrival.
constexpr float arrival_timeout_s = 0.06F;
/// For the band energies, the end of the initial window fades out, because a reflection that was cut off abruptly would
/// leak into the high band. The window grows with the travel time, but the fade always lasts this fraction of the
/// window for a travel time of 0.
constexpr float fading_share = 0.25F;

}  // namespace

ArrivalRecorder::ArrivalRecorder(const Preset& preset, std::span<const Point> points, TailRecorder& tails,
                                 float reflections_s)
    : preset_(preset),
      pulse_(preset),
      energy_scale_(preset.frame_s() / pulse_.energy()),
      points_(points),
      tails_(tails),
      reflections_s_(reflections_s),
      peak_search_frames_(static_cast<size_t>(7 * pulse_.width_s() / preset.frame_s())),
      phases_(peak_search_frames_ + window_frames(preset.duration_s + 0.1F)),
      waiting_(points.size()),
      arrivals_(points.size()) {
  for (size_t slot = 0; slot < 2 * frequencies_per_band; ++slot) {
    const float in_band = 0.82F + 0.12F * static_cast<float>(slot % frequencies_per_band);
    const float frequency_hz =
        (slot < frequencies_per_band ? low_band_share : high_band_share) * in_band * preset.top_frequency_hz();
    const float scale = preset.frame_s() / pulse_.spectrum(frequency_hz);
    for (size_t sample = 0; sample < phases_.size(); ++sample) {
      const float angle = 2 * std::numbers::pi_v<float> * frequency_hz * preset.frame_s() * static_cast<float>(sample);
      phases_[sample][2 * slot] = scale * std::cos(angle);
      phases_[sample][2 * slot + 1] = scale * std::sin(angle);
    }
  }
  captures_.reserve(points.size());
  std::iota(waiting_.begin(), waiting_.end(), 0);
  std::ranges::sort(waiting_, std::greater(), [&](uint32_t point) { return points[point].shortest_path_m; });
  if (!points.empty()) {
    last_expected_frame_ = earliest_frame(waiting_.front()) + static_cast<int>(reflections_s_ / preset.frame_s());
  }
}

int ArrivalRecorder::window_frames(float travel_s) const {
  return static_cast<int>(std::lround(preset_.initial_window_s(travel_s) / preset_.frame_s()));
}

int ArrivalRecorder::earliest_frame(uint32_t point) const {
  const float way_m = (1 - marching_error) * points_[point].shortest_path_m - 2 * preset_.cell_m;
  return static_cast<int>(way_m / speed_of_sound_m_s / preset_.frame_s()) - 1;
}

std::span<const uint32_t> ArrivalRecorder::cells_for(int first_frame, int frames) {
  first_frame_ = first_frame;
  std::erase_if(captures_, [](const Capture& capture) { return capture.is_over; });
  const auto earlier = std::ssize(captures_);
  for (; !waiting_.empty() && earliest_frame(waiting_.back()) < first_frame + frames; waiting_.pop_back()) {
    captures_.push_back({points_[waiting_.back()].cell, waiting_.back()});
  }
  std::ranges::sort(captures_.begin() + earlier, captures_.end(), {}, &Capture::cell);
  std::ranges::inplace_merge(captures_, captures_.begin() + earlier, {}, &Capture::cell);
  cells_.resize(captures_.size());
  std::ranges::transform(captures_, cells_.begin(), &Capture::cell);
  return cells_;
}

void ArrivalRecorder::take(std::span<const float> pressures) {
  std::vector<float> frames(pressures.size() / captures_.size());
  for (size_t slot = 0; slot < captures_.size(); ++slot) {
    for (size_t frame = 0; frame < frames.size(); ++frame) frames[frame] = pressures[frame * captures_.size() + slot];
    if (Capture& capture = captures_[slot]; capture.reflection_frames_left > 0) {
      take_reflections(capture, frames);
    } else {
      take_arrival(capture, frames);
    }
  }
}

void ArrivalRecorder::take_arrival(Capture& capture, std::span<const float> frames) {
  auto first = frames.begin();
  if (capture.samples.empty()) {
    first = std::ranges::find_if(frames, [](float pressure) { return std::abs(pressure) > trigger_pressure; });
    capture.trigger_frame = first_frame_ + static_cast<int>(first - frames.begin());
    if (first == frames.end()) {
      const auto waited_s = static_cast<float>(first_frame_ - earliest_frame(capture.point)) * preset_.frame_s();
      capture.is_over = points_[capture.point].tail == no_tail && waited_s > arrival_timeout_s;
      return;
    }
    capture.samples.reserve(3 * frames.size());
  }
  capture.samples.insert(capture.samples.end(), first, frames.end());
  if (capture.window_end == 0 && capture.samples.size() >= peak_search_frames_) find_onset(capture);
  if (capture.window_end == 0 || capture.samples.size() < capture.window_end) return;
  measure(capture);
  const std::vector<float> samples = std::exchange(capture.samples, {});
  capture.is_over = !points_[capture.point].counts_reflections;
  if (capture.is_over) return;
  capture.reflection_frames_left = static_cast<int>(std::lround(reflections_s_ / preset_.frame_s()));
  take_reflections(capture, std::span(samples).subspan(capture.window_end));
}

void ArrivalRecorder::take_reflections(Capture& capture, std::span<const float> frames) {
  frames = frames.first(std::min<size_t>(frames.size(), capture.reflection_frames_left));
  arrivals_[capture.point].reflected_energy +=
      energy_scale_ * std::transform_reduce(frames.begin(), frames.end(), frames.begin(), 0.0F);
  capture.reflection_frames_left -= static_cast<int>(frames.size());
  capture.is_over = capture.reflection_frames_left == 0;
}

void ArrivalRecorder::find_onset(Capture& capture) {
  const std::span<const float> samples = capture.samples;
  float peak = 0;
  for (const float sample : samples.first(peak_search_frames_)) peak = std::max(peak, std::abs(sample));
  const float threshold = Pulse::onset_share * peak;
  size_t onset = 0;
  while (std::abs(samples[onset]) < threshold) ++onset;
  const float before = onset > 0 ? std::abs(samples[onset - 1]) : 0;
  const float overshoot = (std::abs(samples[onset]) - threshold) / (std::abs(samples[onset]) - before);

  const float onset_s = time_of_frame(static_cast<float>(capture.trigger_frame + onset) - overshoot);
  const float delay_s = arrivals_[capture.point].delay_s = std::max(onset_s - pulse_.onset_s(), 0.0F);
  capture.window_end = std::min(onset + window_frames(delay_s), phases_.size());
  if (const uint32_t tail = points_[capture.point].tail; tail != no_tail) {
    tails_.start(tail, capture.trigger_frame + static_cast<int>(capture.window_end));
  }
}

void ArrivalRecorder::measure(const Capture& capture) {
  Arrival& arrival = arrivals_[capture.point];
  const float fade_per_sample = 1 / (fading_share * static_cast<float>(window_frames(0)));
  Phases sums{};
  float energy = 0;
  for (size_t index = 0; index < capture.window_end; ++index) {
    const float sample = capture.samples[index];
    energy += sample * sample;
    const float left = std::min(static_cast<float>(capture.window_end - index) * fade_per_sample, 1.0F);
    const float faded = sample * left * left * (3 - 2 * left);
    for (size_t slot = 0; slot < sums.size(); ++slot) sums[slot] += faded * phases_[index][slot];
  }
  arrival.energy = energy * energy_scale_;
  for (size_t slot = 0; slot < sums.size(); ++slot) {
    (slot < sums.size() / 2 ? arrival.low_band_energy : arrival.high_band_energy) +=
        sums[slot] * sums[slot] / frequencies_per_band;
  }
}

}  // namespace earshot
