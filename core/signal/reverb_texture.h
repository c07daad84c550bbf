#pragma once

#include <array>
#include <complex>
#include <span>
#include <vector>

namespace earshot {

/// Octaves from 125 Hz to 16 kHz. The first and the last take in all that lies beyond them.
inline constexpr size_t band_count = 8;
inline constexpr size_t band_500_hz = 2;
using ByBand = std::array<float, band_count>;

/// The shares of a flat spectrum's energy.
ByBand flat_band_shares();

/// One band as an analytic signal: the real part is the sound, and the imaginary part is that a quarter turn later.
using BandSignal = std::vector<std::complex<float>>;
using BandSignals = std::array<BandSignal, band_count>;

/// About 2.7 s. A longer reverb goes round its texture again, by when it has fallen too far for that to be heard.
inline constexpr size_t texture_frames = size_t{1} << 17;

/// The first texture_frames of `samples`, in bands whose real parts add up to it.
BandSignals split_into_bands(std::span<const float> samples);

/// The power around each frame, over about 30 ms.
std::vector<float> smoothed_power(const BandSignal& signal);

/// Divides a signal by its own envelope, which leaves a steady power of 1.
void flatten(BandSignal& signal);

/// A reverb's fine structure without its decay: flattened bands, for left and right.
using ReverbTexture = std::array<BandSignals, 2>;

ReverbTexture noise_texture();

}  // namespace earshot
