#include "core/bake/response_encoder.h"

#include <algorithm>

namespace earshot {
namespace {

/// -90 dB against the pulse at 1 m. It fires a little before the onset, by how much depending on the level.
constexpr float trigger_pressure = 3.16e-5F;
constexpr float wanted_bin_s = 0.01F;

}  // namespace

ResponseEncoder::ResponseEncoder(const Preset& preset, size_t emitter_count)
    : preset_(preset),
      pulse_(preset),
      peak_search_frames_(static_cast<int>(7 * pulse_.width_s() / preset.frame_s())),
      frames_per_bin_(static_cast<int16_t>(std::lround(wanted_bin_s / preset.frame_s()))),
      max_bins_(preset.frames() / frames_per_bin_ + 1),
      tracks_(emitter_count),
      arrivals_(emitter_count),
      captures_(emitter_count),
      bins_(emitter_count * max_bins_) {}

int ResponseEncoder::window_frames(float travel_s) const {
  // The grid smears the pulse as it travels; a window that did not grow would count the smear as reflections.
  const float window_s = std::max(0.01F, 4 / preset_.top_frequency_hz()) + 0.1F * travel_s;
  return static_cast<int>(std::lround(window_s / preset_.frame_s()));
}

void ResponseEncoder::add_frame(std::span<const float> pressures) {
  for (size_t emitter = 0; emitter < tracks_.size(); ++emitter) {
    const float pressure = pressures[emitter];
    if (tracks_[emitter].phase == Phase::binning) {
      add_to_bin(emitter, pressure);
    } else if (tracks_[emitter].phase == Phase::capturing || std::abs(pressure) > trigger_pressure) {
      capture(emitter, pressure);
    }
  }
  ++frame_;
}

void ResponseEncoder::capture(size_t emitter, float pressure) {
  Track& track = tracks_[emitter];
  if (track.phase == Phase::waiting) {
    const int frames =
        peak_search_frames_ + window_frames(time_of_frame(static_cast<float>(frame_ + peak_search_frames_)));
    track = {0, static_cast<int16_t>(frames), Phase::capturing};
    arrivals_[emitter].trigger_frame = frame_;
    captures_[emitter].reserve(frames);
  }
  captures_[emitter].push_back(pressure);
  if (--track.frames_left > 0) return;
  track = {0, frames_per_bin_, Phase::binning};
  const std::vector<float> samples = std::move(captures_[emitter]);
  measure_arrival(emitter, samples);
}

void ResponseEncoder::measure_arrival(size_t emitter, std::span<const float> samples) {
  float peak = 0;
  for (const float sample : samples.first(peak_search_frames_)) peak = std::max(peak, std::abs(sample));
  const float threshold = Pulse::onset_share * peak;
  size_t onset = 0;
  while (std::abs(samples[onset]) < threshold) ++onset;
  const float before = onset > 0 ? std::abs(samples[onset - 1]) : 0;
  const float overshoot = (std::abs(samples[onset]) - threshold) / (std::abs(samples[onset]) - before);

  Arrival& arrival = arrivals_[emitter];
  const float onset_s = time_of_frame(static_cast<float>(arrival.trigger_frame + onset) - overshoot);
  arrival.delay_s = std::max(onset_s - pulse_.onset_s(), 0.0F);
  const size_t window_end = std::min(onset + window_frames(arrival.delay_s), samples.size());
  for (const float sample : samples.first(window_end)) arrival.initial_energy += sample * sample;
  arrival.initial_energy *= preset_.frame_s() / pulse_.energy();
  for (const float sample : samples.subspan(window_end)) add_to_bin(emitter, sample);
}

void ResponseEncoder::add_to_bin(size_t emitter, float pressure) {
  Track& track = tracks_[emitter];
  track.energy += pressure * pressure;
  if (--track.frames_left > 0) return;
  size_t& count = arrivals_[emitter].bin_count;
  if (count < max_bins_) bins_[emitter * max_bins_ + count++] = track.energy * preset_.frame_s() / pulse_.energy();
  track = {0, frames_per_bin_, Phase::binning};
}

std::optional<Response> ResponseEncoder::response(size_t emitter) const {
  if (tracks_[emitter].phase != Phase::binning) return std::nullopt;
  const Arrival& arrival = arrivals_[emitter];
  return Response{arrival.delay_s, arrival.initial_energy,
                  std::span(bins_).subspan(emitter * max_bins_, arrival.bin_count)};
}

}  // namespace earshot
