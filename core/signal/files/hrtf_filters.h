#pragma once

#include "core/signal/files/hrir_set.h"

namespace earshot {

/// Head-related filters for the directions of an HrirSet. The response common to all directions is removed, and each
/// direction has an energy of 1 over both ears, so that a sound is as loud on headphones as on speakers.
struct HrtfFilters {
  /// A filter is this short so that it fits into one of the mixer's blocks even with the longest interaural delay.
  static constexpr size_t taps = 160;
  static constexpr float most_lag_frames = 60;

  struct Direction {
    std::array<std::array<float, taps>, 2> ears{};  ///< The minimum-phase filters of the left and the right ear.
    float left_lag_frames = 0;                      ///< The interaural time difference.
  };

  uint32_t lowest_row = 0;  ///< The rows that the measurements cover, as in HrirSet.
  uint32_t highest_row = 0;
  std::vector<Direction> directions;
};

/// Makes the filters from a SOFA file. An empty path selects the MIT KEMAR set that comes with libmysofa (Bill Gardner
/// and Keith Martin, MIT Media Lab, 1994).
HrtfFilters load_hrtf_filters(const std::filesystem::path& sofa_file = {});

}  // namespace earshot
