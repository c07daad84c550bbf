// Measurements of stereo recordings.
#pragma once

#include <array>
#include <filesystem>
#include <span>
#include <vector>

namespace earshot {

/// The left and the right channel.
using Recording = std::array<std::vector<float>, 2>;

/// Reads a file of interleaved 32-bit floats that has no header.
Recording read_raw_recording(const std::filesystem::path& file);
Recording read_recording(const std::filesystem::path& file);

/// Returns `recording` at Earshot's sample rate, without the frames by which it lags behind `reference`.
Recording aligned_to(const Recording& reference, const Recording& recording, int rate_hz);

/// Returns the two octaves around `center_hz` of samples at Earshot's sample rate.
std::vector<float> band_of_samples(std::span<const float> samples, float center_hz);

/// Returns the largest difference between a sample and the value that a steady sine would have after the previous two
/// samples. Each difference is relative to the peak of the 50 ms around it, so a click in a quiet part counts fully.
float largest_discontinuity_db(std::span<const float> samples, double cycles_per_sample);

}  // namespace earshot
