#pragma once

#include <array>
#include <cstddef>

#include "core/signal/sample_rate.h"

namespace earshot {

/// The mixer works in blocks of this many frames, live and offline.
inline constexpr size_t block_frames = 256;
inline constexpr float block_s = static_cast<float>(block_frames) / sample_rate_hz;

using Block = std::array<float, block_frames>;
using StereoBlock = std::array<Block, 2>;

}  // namespace earshot
