#include "audio/spatial/hrtf.h"

#include <algorithm>
#include <numbers>
#include <utility>

#include "audio/dsp/quad.h"
#include "audio/dsp/quad_fft.h"
#include "core/base/error.h"
#include "core/base/os/files.h"
#include "core/signal/fft.h"
#include "core/signal/files/hrir_set.h"
#include "core/signal/files/sound_file.h"

namespace earshot {
namespace {

constexpr size_t azimuths = HrirSet::azimuths;
constexpr size_t elevations = HrirSet::elevations;
constexpr size_t analysis_frames = HrirSet::longest_frames;
constexpr size_t analysis_bins = analysis_frames / 2 + 1;
constexpr size_t kept_taps = 160;
constexpr float most_lag_frames = 60;
constexpr float delays_per_frame = 4;
constexpr float pi = std::numbers::pi_v<float>;

constexpr size_t analysis_bin_at(size_t frequency_hz) {
  return frequency_hz * analysis_frames / sample_rate_hz;
}
/// The usable frequency range. Outside it, a measurement is mostly the noise of the loudspeaker that was used.
constexpr size_t lowest_bin = analysis_bin_at(250);
constexpr size_t highest_bin = analysis_bin_at(16'000);
/// Below this bin, the summed power of both ears is made flat. Above it lie the cues for elevation and for front and
/// back.
constexpr size_t flat_bins = analysis_bin_at(1500);

using Spectrum = std::vector<std::complex<float>>;
using Powers = std::vector<float>;

/// Returns the left and the right spectrum for each direction of the grid.
std::vector<std::array<Spectrum, 2>> spectra_of(const HrirSet& set) {
  constexpr size_t margin_taps = 128;
  RealFft fft(analysis_frames);
  std::vector<std::array<Spectrum, 2>> grid(azimuths * elevations);
  const size_t taps = set.responses[0].size() / grid.size();
  const double frames_per_tap = static_cast<double>(sample_rate_hz) / set.rate_hz;
  const size_t frames =
      std::min(static_cast<size_t>(frames_per_tap * static_cast<double>(taps + margin_taps)), analysis_frames);
  for (size_t ear = 0; ear < 2; ++ear) {
    // One ear's responses are resampled as one signal. Both ears of a direction then start at the same fraction of a
    // frame, which keeps the time between them.
    std::vector<float> spaced((taps + margin_taps) * (grid.size() + 1));
    for (size_t place = 0; place < grid.size(); ++place)
      std::copy_n(&set.responses[ear][place * taps], taps, &spaced[place * (taps + margin_taps) + margin_taps / 2]);
    const std::vector<float> resampled = to_playable(spaced, static_cast<int>(set.rate_hz));
    for (size_t place = 0; place < grid.size(); ++place) {
      std::vector<float> response(analysis_frames);
      const auto first = static_cast<size_t>(frames_per_tap * static_cast<double>(place * (taps + margin_taps)));
      std::copy_n(&resampled[first], frames, response.begin());
      Spectrum& spectrum = grid[place][ear] = Spectrum(analysis_bins);
      fft.forward(response, spectrum);
      const float delay_frames = set.delays_s[ear][place] * sample_rate_hz;
      for (size_t bin = 0; bin < analysis_bins; ++bin)
        spectrum[bin] *= std::polar(1.0F, -2 * pi * static_cast<float>(bin) * delay_frames / analysis_frames);
    }
  }
  return grid;
}

Powers diffuse_field_power(const std::vector<std::array<Spectrum, 2>>& grid) {
  Powers mean(analysis_bins, 1e-20F);
  for (size_t place = 0; place < grid.size(); ++place) {
    const size_t row = place / azimuths;
    const float weight =
        std::abs(std::sin(pi * static_cast<float>(row) / (elevations - 1))) / static_cast<float>(grid.size());
    for (size_t bin = 0; bin < analysis_bins; ++bin)
      mean[bin] += weight * (std::norm(grid[place][0][bin]) + std::norm(grid[place][1][bin]));
  }
  return mean;
}

std::array<Powers, 2> equalized_powers(const std::array<Spectrum, 2>& ears, const Powers& common) {
  std::array powers{Powers(analysis_bins), Powers(analysis_bins)};
  float high_power = 0;
  for (size_t bin = 0; bin < analysis_bins; ++bin) {
    const size_t from = std::clamp(bin, lowest_bin, highest_bin);
    for (size_t ear = 0; ear < 2; ++ear) {
      powers[ear][bin] = std::max(std::norm(ears[ear][from]) / common[from], 1e-5F);
      if (bin >= flat_bins) high_power += powers[ear][bin] / (analysis_bins - flat_bins);
    }
  }
  for (size_t bin = 0; bin < analysis_bins; ++bin) {
    const float high_share = std::clamp(static_cast<float>(bin) / flat_bins - 1, 0.0F, 1.0F);
    const float scale = std::pow(powers[0][bin] + powers[1][bin], high_share - 1) * std::pow(high_power, -high_share);
    for (Powers& ear : powers) ear[bin] *= scale;
  }
  return powers;
}

/// Returns the minimum-phase spectrum with the given powers, computed by folding the cepstrum.
Spectrum with_minimum_phase(const Powers& powers, RealFft& fft) {
  Spectrum spectrum(analysis_bins);
  std::ranges::transform(powers, spectrum.begin(), [](float power) { return std::log(power) / (2 * analysis_frames); });
  std::vector<float> cepstrum(analysis_frames);
  fft.inverse(spectrum, cepstrum);
  for (size_t frame = 1; frame < analysis_frames / 2; ++frame) cepstrum[frame] *= 2;
  std::fill(cepstrum.begin() + analysis_bins, cepstrum.end(), 0.0F);
  fft.forward(cepstrum, spectrum);
  for (std::complex<float>& value : spectrum) value = std::polar(std::exp(value.real()), value.imag());
  return spectrum;
}

/// Returns the left ear's delay in frames that restores the measured interaural phase, fitted over the low frequencies
/// at which hearing uses that phase.
float left_lag_of(const std::array<Spectrum, 2>& measured, const std::array<Spectrum, 2>& minimum) {
  float phase = 0;
  float moment = 0;
  float weight = 0;
  for (size_t bin = lowest_bin; bin < flat_bins; ++bin) {
    const float wrapped = std::arg(measured[0][bin] * std::conj(measured[1][bin] * minimum[0][bin]) * minimum[1][bin]);
    phase += std::remainder(wrapped - phase, 2 * pi);
    moment += phase * static_cast<float>(bin);
    weight += static_cast<float>(bin * bin);
  }
  return std::clamp(-moment / weight * analysis_frames / (2 * pi), -most_lag_frames, most_lag_frames);
}

BlockSpectrum spectrum_of(std::span<const float> taps, const QuadFft& block_fft) {
  QuadBlock frames;
  std::ranges::transform(taps.first(block_frames), frames.begin(), all4);
  std::array<QuadBin, block_frames> bins;
  block_fft.forward(frames, QuadBlock(), bins);
  BlockSpectrum ear;
  for (size_t bin = 0; bin < bins.size(); ++bin) {
    ear.real[bin] = bins[bin].real[0];
    ear.imaginary[bin] = bins[bin].imaginary[0];
  }
  return ear;
}

/// Returns the filter truncated so that it fits into one block even with the longest interaural delay.
BlockSpectrum shortened(const Spectrum& spectrum, RealFft& analysis, const QuadFft& block_fft) {
  std::vector<float> taps(analysis_frames);
  analysis.inverse(spectrum, taps);
  taps.resize(block_frames);
  for (size_t tap = 0; tap < taps.size(); ++tap) {
    taps[tap] *= std::clamp((kept_taps - static_cast<float>(tap)) / 64, 0.0F, 1.0F) / analysis_frames;
  }
  return spectrum_of(taps, block_fft);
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

std::filesystem::path default_hrtf_file() {
  return resource_file("default.sofa");
}

Hrtf::Hrtf(const std::filesystem::path& file) : grid_(azimuths * elevations) {
  const HrirSet set = import_hrir_set(file);
  const std::vector<std::array<Spectrum, 2>> measured = spectra_of(set);
  const Powers common = diffuse_field_power(measured);
  if (!std::ranges::all_of(common, [](float power) { return std::isfinite(power); }))
    throw Error(file, "its responses are far too large to be real measurements");
  RealFft analysis(analysis_frames);
  const QuadFft block_fft(block_frames);
  for (size_t place = 0; place < grid_.size(); ++place) {
    const std::array<Powers, 2> powers = equalized_powers(measured[place], common);
    const std::array minimum{with_minimum_phase(powers[0], analysis), with_minimum_phase(powers[1], analysis)};
    grid_[place] = {{shortened(minimum[0], analysis, block_fft), shortened(minimum[1], analysis, block_fft)},
                    left_lag_of(measured[place], minimum)};
  }
  fill_toward_pole(set.lowest_row, 0);
  fill_toward_pole(set.highest_row, elevations - 1);
  delays_.resize(static_cast<size_t>(most_lag_frames * delays_per_frame) + 2);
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
