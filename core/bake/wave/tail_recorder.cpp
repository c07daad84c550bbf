#include "core/bake/wave/tail_recorder.h"

#include <hwy/base.h>
#include <algorithm>

namespace earshot {
namespace {

constexpr float wanted_bin_s = 0.01F;
constexpr float new_reflection_ratio = 4;
/// A tail's level is measured over stretches of this many bins. Consecutive stretches overlap by half.
constexpr size_t stretch_bins = 10;
/// A stretch below this level, relative to the pulse at 1 m, counts as silent.
constexpr float silent_tail_db = -72;

/// Returns how far a tail of this age must have decayed before the rest is extrapolated. A longer tail has a more
/// certain slope, so it needs less decay.
float wanted_fall_db(float age_s) {
  return age_s < 0.3F ? -silence_db : glm::mix(35.0F, 21.0F, std::clamp((age_s - 0.5F) / 0.5F, 0.0F, 1.0F));
}

}  // namespace

TailRecorder::TailRecorder(const Preset& preset, size_t emitter_count)
    : preset_(preset),
      pulse_(preset),
      frames_per_bin_(static_cast<int>(std::lround(wanted_bin_s / preset.frame_s()))),
      start_frames_(emitter_count, infinity),
      loudest_stretches_(emitter_count),
      peaks_(emitter_count),
      peak_frames_(emitter_count) {}

void TailRecorder::add_frame(std::span<const float> pressures) {
  if (frame_ % frames_per_bin_ == 0) {
    if (bins_.size() >= stretch_bins && bins_.size() % (stretch_bins / 2) == 0) review();
    bins_.emplace_back(start_frames_.size());
  }
  const auto now = static_cast<float>(frame_++);
  // A peak since this frame belongs to the current reflection, so any higher value replaces it. An older peak is
  // replaced only by a value that is 6 dB higher.
  const float same_since = now - 2.5F * pulse_.width_s() / preset_.frame_s();
  float* HWY_RESTRICT bin = bins_.back().data();
  float* HWY_RESTRICT peaks = peaks_.data();
  float* HWY_RESTRICT peak_frames = peak_frames_.data();
  const float* HWY_RESTRICT start_frames = start_frames_.data();
  for (size_t emitter = 0; emitter < start_frames_.size(); ++emitter) {
    const float squared = pressures[emitter] * pressures[emitter];
    const float energy = now >= start_frames[emitter] ? squared : 0;
    bin[emitter] += energy;
    const float peak = peaks[emitter];
    const float peak_frame = peak_frames[emitter];
    const bool takes_over = energy > peak * (peak_frame >= same_since ? 1 : new_reflection_ratio);
    peaks[emitter] = takes_over ? energy : peak;
    peak_frames[emitter] = takes_over ? now : peak_frame;
  }
}

void TailRecorder::review() {
  std::vector<float> stretches(start_frames_.size());
  for (const std::vector<float>& bin : std::span(bins_).last(stretch_bins)) {
    std::ranges::transform(stretches, bin, stretches.begin(), std::plus());
  }
  const float silent_energy = db_to_energy(silent_tail_db) * pulse_.energy() / preset_.frame_s();
  // Tails are totalled by count (x) and by energy (y), so that the run also waits for one small room that still rings.
  glm::dvec2 all(0);
  glm::dvec2 unfinished(0);
  for (size_t emitter = 0; emitter < stretches.size(); ++emitter) {
    const float energy = stretches[emitter];
    const float loudest = loudest_stretches_[emitter] = std::max(loudest_stretches_[emitter], energy);
    if (loudest < silent_energy) continue;
    const float age_s = (static_cast<float>(frame_) - start_frames_[emitter]) * preset_.frame_s();
    all += glm::dvec2(1, energy);
    if (energy > silent_energy && energy > loudest * db_to_energy(-wanted_fall_db(age_s))) {
      unfinished += glm::dvec2(1, energy);
    }
  }
  has_decayed_ = unfinished.x <= 0.05 * all.x && unfinished.y <= 0.2 * all.y;
}

std::vector<float> TailRecorder::energy_bins(size_t emitter) const {
  const float start = start_frames_[emitter] / static_cast<float>(frames_per_bin_);
  const auto whole_bins = static_cast<size_t>(frame_ / frames_per_bin_);
  if (start + 1 >= static_cast<float>(whole_bins)) return {};
  // The recorded bins are not aligned with the tail's start, so each returned bin takes a share of two recorded bins.
  const auto first = static_cast<size_t>(start);
  const float later_share = start - static_cast<float>(first);
  const float scale = preset_.frame_s() / pulse_.energy();
  std::vector<float> bins(whole_bins - first - 1);
  float carried = bins_[first][emitter];
  for (size_t bin = 0; bin < bins.size(); ++bin) {
    const float next = bins_[first + bin + 1][emitter];
    bins[bin] = scale * (carried + later_share * next);
    carried = (1 - later_share) * next;
  }
  return bins;
}

float TailRecorder::first_strong_reflection_s(size_t emitter) const {
  return (peak_frames_[emitter] + 1) * preset_.frame_s() - pulse_.peak_s();
}

}  // namespace earshot
