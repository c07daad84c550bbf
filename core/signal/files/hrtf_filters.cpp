#include "core/signal/files/hrtf_filters.h"

#include <algorithm>
#include <numbers>

#include "core/base/error.h"
#include "core/base/os/files.h"
#include "core/signal/fft.h"
#include "core/signal/files/sound_file.h"

namespace earshot {
namespace {

constexpr size_t azimuths = HrirSet::azimuths;
constexpr size_t elevations = HrirSet::elevations;
constexpr size_t analysis_frames = HrirSet::longest_frames;
constexpr size_t analysis_bins = analysis_frames / 2 + 1;
constexpr float most_lag_frames = HrtfFilters::most_lag_frames;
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

/// Returns the start of a spectrum's impulse response, with a fade at its end.
std::array<float, HrtfFilters::taps> shortened(const Spectrum& spectrum, RealFft& analysis) {
  std::vector<float> whole(analysis_frames);
  analysis.inverse(spectrum, whole);
  std::array<float, HrtfFilters::taps> taps{};
  for (size_t tap = 0; tap < taps.size(); ++tap)
    taps[tap] = whole[tap] * (std::min(static_cast<float>(taps.size() - tap) / 64, 1.0F) / analysis_frames);
  return taps;
}

}  // namespace

HrtfFilters load_hrtf_filters(const std::filesystem::path& sofa_file) {
  const std::filesystem::path file = sofa_file.empty() ? resource_file("default.sofa") : sofa_file;
  const HrirSet set = import_hrir_set(file);
  const std::vector<std::array<Spectrum, 2>> measured = spectra_of(set);
  const Powers common = diffuse_field_power(measured);
  if (!std::ranges::all_of(common, [](float power) { return std::isfinite(power); }))
    throw Error(file, "its responses are far too large to be real measurements");
  RealFft analysis(analysis_frames);
  HrtfFilters filters{set.lowest_row, set.highest_row};
  for (const std::array<Spectrum, 2>& ears : measured) {
    const std::array<Powers, 2> powers = equalized_powers(ears, common);
    const std::array minimum{with_minimum_phase(powers[0], analysis), with_minimum_phase(powers[1], analysis)};
    filters.directions.push_back(
        {{shortened(minimum[0], analysis), shortened(minimum[1], analysis)}, left_lag_of(ears, minimum)});
  }
  return filters;
}

}  // namespace earshot
