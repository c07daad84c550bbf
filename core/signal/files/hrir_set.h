#pragma once

#include <array>
#include <numbers>

#include "core/base/bytes.h"

namespace earshot {

/// Head-related impulse responses for a fixed grid of directions. Each is the nearest of a file's measurements, however
/// far that is.
struct HrirSet {
  /// The grid has rows of equal elevation, from straight down to straight up. Each row starts ahead and turns right.
  static constexpr size_t azimuths = 72;
  static constexpr size_t elevations = 19;
  /// The responses are cut to this length at Earshot's sample rate.
  static constexpr size_t longest_frames = 1024;

  static constexpr float elevation_of_row(size_t row) {
    return std::numbers::pi_v<float> * (static_cast<float>(row) / (elevations - 1) - 0.5F);
  }

  uint32_t rate_hz = 0;
  /// The lowest and the highest row that the measurements cover, apart from the two poles.
  uint32_t lowest_row = elevations - 2;
  uint32_t highest_row = 1;
  /// For the left and the right ear: the responses of all directions, one after the other and all equally long.
  std::array<std::vector<float>, 2> responses;
  /// For each ear, the delay that the file adds to each direction's response.
  std::array<std::vector<float>, 2> delays_s;

  void write(ByteWriter& writer) const;
};

/// Reads a SOFA file in a child process.
HrirSet import_hrir_set(const std::filesystem::path& file);

}  // namespace earshot
