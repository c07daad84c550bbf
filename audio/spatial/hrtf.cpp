#include "audio/spatial/hrtf.h"

#include <algorithm>
#include <numbers>
#include <utility>

#include "audio/dsp/quad.h"
#include "audio/dsp/quad_fft.h"

namespace earshot {
namespace {

constexpr size_t azimuths = HrirSet::azimuths;
constexpr size_t elevations = HrirSet::elevations;
constexpr float delays_per_frame = 4;
constexpr float pi = std::numbers::pi_v<float>;

BlockSpectrum spectrum_of(std::span<const float> taps, const QuadFft& block_fft) {
  QuadBlock frames;
  std::ranges::transform(taps, frames.begin(), all4);
  std::array<QuadBin, block_frames> bins;
  block_fft.forward(frames, QuadBlock(), bins);
  BlockSpectrum ear;
  for (size_t bin = 0; bin < bins.size(); ++bin) {
    ear.real[bin] = bins[bin].real[0];
    ear.imaginary[bin] = bins[bin].imaginary[0];
  }
  return ear;
}

/// Returns the spectrum of a fractional delay, built as a windowed sinc. A plain phase rotation would ring beyond the
/// block and click at the block's edges.
BlockSpectrum delay_of(float delay_frames, const QuadFft& block_fft) {
  std::vector<float> taps(block_frames);
  for (size_t tap = 0; tap < taps.size(); ++tap) {
    const float angle = pi * (static_cast<float>(tap) - delay_frames);
    const float window =
        std::abs(angle) < pi * Hrtf::latency_frames ? 0.5F + 0.5F * std::cos(angle / Hrtf::latency_frames) : 0;
    taps[tap] = angle == 0 ? 1 : window * std::sin(angle) / angle;
  }
  return spectrum_of(taps, block_fft);
}

void add_weighted(const BlockSpectrum& spectrum, float weight, BlockSpectrum& sum) {
  add_ramped(spectrum.real, {weight, weight}, sum.real.data());
  add_ramped(spectrum.imaginary, {weight, weight}, sum.imaginary.data());
}

float mean_power(const EarFilters& filters) {
  Float4 sums = all4(0);
  for (size_t bin = 0; bin < BlockSpectrum::bins; ++bin) {
    const Float4 parts{filters[0].real[bin], filters[0].imaginary[bin], filters[1].real[bin],
                       filters[1].imaginary[bin]};
    sums += parts * parts;
  }
  return (sums[0] + sums[1] + sums[2] + sums[3]) / BlockSpectrum::bins;
}

}  // namespace

Hrtf::Hrtf(const HrtfFilters& set) : grid_(azimuths * elevations) {
  const QuadFft block_fft(block_frames);
  for (size_t place = 0; place < grid_.size(); ++place) {
    const auto& [ears, left_lag_frames] = set.directions[place];
    grid_[place] = {{spectrum_of(ears[0], block_fft), spectrum_of(ears[1], block_fft)}, left_lag_frames};
  }
  fill_toward_pole(set.lowest_row, 0);
  fill_toward_pole(set.highest_row, elevations - 1);
  delays_.resize(static_cast<size_t>(HrtfFilters::most_lag_frames * delays_per_frame) + 2);
  for (size_t step = 0; step < delays_.size(); ++step)
    delays_[step] = delay_of(latency_frames + static_cast<float>(step) / delays_per_frame, block_fft);
}

void Hrtf::fill_toward_pole(size_t last_measured, size_t pole) {
  const std::span ring = std::span(grid_).subspan(last_measured * azimuths, azimuths);
  BlockSpectrum mean;
  for (const Measurement& measurement : ring) {
    for (const BlockSpectrum& ear : measurement.ears) add_weighted(ear, 0.5F / azimuths, mean);
  }
  for (size_t row = std::min(pole, last_measured + 1); row <= std::max(pole, last_measured - 1); ++row) {
    // A sound's position to the side, and so the difference between the ears, falls with the cosine of its elevation.
    const float kept = std::clamp(
        std::cos(HrirSet::elevation_of_row(row)) / std::cos(HrirSet::elevation_of_row(last_measured)), 0.0F, 1.0F);
    for (size_t column = 0; column < azimuths; ++column) {
      Measurement& filled = grid_[row * azimuths + column] = {.left_lag_frames = kept * ring[column].left_lag_frames};
      for (size_t ear = 0; ear < 2; ++ear) {
        add_weighted(ring[column].ears[ear], kept, filled.ears[ear]);
        add_weighted(mean, 1 - kept, filled.ears[ear]);
      }
    }
  }
}

void Hrtf::delay(BlockSpectrum& ear, float lag_frames, float gain) const {
  const auto step = static_cast<size_t>(lag_frames * delays_per_frame);
  const float later = gain * (lag_frames * delays_per_frame - static_cast<float>(step));
  const float sooner = gain - later;
  BlockSpectrum between;
  add_weighted(delays_[step], sooner, between);
  add_weighted(delays_[step + 1], later, between);
  const BlockSpectrum before = std::exchange(ear, {});
  add_product(before, between, ear);
}

void Hrtf::filters_for(Vec3 direction, EarFilters& filters) const {
  const float sidedness = std::min(glm::length(direction), 1.0F);
  const float across = (std::atan2(direction.x, -direction.z) / (2 * pi) + 1) * azimuths;
  const float up = (std::atan2(direction.y, std::hypot(direction.x, direction.z)) / pi + 0.5F) * (elevations - 1);
  const auto column = static_cast<size_t>(across);
  const size_t row = std::min(static_cast<size_t>(std::max(up, 0.0F)), elevations - 2);
  const Vec2 beyond(across - static_cast<float>(column), up - static_cast<float>(row));

  for (BlockSpectrum& ear : filters) {
    ear.real.fill((1 - sidedness) * std::sqrt(0.5F));
    ear.imaginary.fill(0);
  }
  float left_lag_frames = 0;
  for (size_t corner = 0; corner < 4; ++corner) {
    const float weight =
        sidedness * (corner % 2 == 1 ? beyond.x : 1 - beyond.x) * (corner / 2 == 1 ? beyond.y : 1 - beyond.y);
    const Measurement& near = grid_[(row + corner / 2) * azimuths + (column + corner % 2) % azimuths];
    left_lag_frames += weight * near.left_lag_frames;
    for (size_t ear = 0; ear < 2; ++ear) add_weighted(near.ears[ear], weight, filters[ear]);
  }
  const float gain = 1 / std::sqrt(mean_power(filters));
  delay(filters[0], std::max(left_lag_frames, 0.0F), gain);
  delay(filters[1], std::max(-left_lag_frames, 0.0F), gain);
}

}  // namespace earshot
