#pragma once

#include <array>
#include <complex>
#include <span>
#include <vector>

namespace earshot {

/// The number of octave bands, from 125 Hz to 16 kHz. The first band extends down to 0 Hz, and the last up to the
/// Nyquist frequency.
inline constexpr size_t band_count = 8;
inline constexpr size_t band_500_hz = 2;
using ByBand = std::array<float, band_count>;

/// Returns each band's share of the energy of a flat spectrum.
ByBand flat_band_shares();

/// One band as an analytic signal: the real part is the sound, and the imaginary part is the sound delayed by 90° in
/// phase.
using BandSignal = std::vector<std::complex<float>>;
using BandSignals = std::array<BandSignal, band_count>;

/// The length of a texture, about 2.7 s. A longer reverb repeats its texture, but has decayed too far by then for the
/// repeat to be audible.
inline constexpr size_t texture_frames = size_t{1} << 17;

/// Splits the first texture_frames of `samples` into bands whose real parts add up to the input.
BandSignals split_into_bands(std::span<const float> samples);

/// Returns the signal's power at each frame, averaged over about 30 ms.
std::vector<float> smoothed_power(const BandSignal& signal);

/// Divides a signal by its own envelope, which leaves a steady power of 1.
void flatten(BandSignal& signal);

/// A reverb's fine structure without its decay: flattened bands, for left and right.
using ReverbTexture = std::array<BandSignals, 2>;

/// Returns a texture made from white noise with a fixed seed.
ReverbTexture noise_texture();

}  // namespace earshot
