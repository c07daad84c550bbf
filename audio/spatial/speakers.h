#pragma once

#include <span>

#include "audio/dsp/block.h"
#include "core/base/names.h"
#include "core/base/space.h"

namespace earshot {

/// An output format. Channels are in WAV order: left, right, centre, LFE, rears, sides, upper fronts and upper rears.
enum class Layout : uint8_t { stereo, binaural, surround_5_1, surround_7_1_4 };
inline constexpr Names<Layout, 4> layout_names{{"stereo", "binaural", "5.1", "7.1.4"}};

size_t channel_count(Layout layout);

using SpeakerShares = std::array<float, max_channels>;

/// Returns each speaker's share of a sound's energy; the shares add up to 1. `direction` is relative to a head that
/// faces -Z. As its length falls from 1 to 0, the sound moves to all speakers alike. `width` is the fraction of the
/// full circle that the sound covers.
SpeakerShares pan(Layout layout, Vec3 direction, float width);

struct Speaker {
  size_t channel;
  float azimuth_deg;  ///< The angle to the right of straight ahead.
};

/// Returns the speakers of a surround layout that stand at the height of the ears, by rising azimuth.
std::span<const Speaker> ear_level_speakers(Layout layout);

}  // namespace earshot
