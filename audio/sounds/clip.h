#pragma once

#include <filesystem>
#include <memory>
#include <span>
#include <vector>

#include "core/base/space.h"
#include "core/signal/files/sound_header.h"
#include "core/signal/files/sound_problems.h"

namespace earshot {

/// Files longer than this are streamed instead of being held in memory.
inline constexpr int longest_held_s = 30;
inline constexpr int longest_streamed_hours = 24;

using Channels = std::vector<std::vector<float>>;

/// An ambisonic recording is played as one channel from each of these directions, which are fixed in the world.
inline constexpr std::array<Vec3, 6> bed_directions{
    {{-1, 0, 0}, {1, 0, 0}, {0, 0, -1}, {0, 0, 1}, {0, 1, 0}, {0, -1, 0}}};

/// A sound at Earshot's sample rate.
struct Clip {
  Channels channels;  ///< The samples of the whole sound, or only the first second of a streamed sound.
  /// The samples for playing the sound as a loop. Empty if they are the same as `channels`.
  Channels as_loop;
  int64_t frames = 0;
  std::filesystem::path streamed_file;
  int64_t loop_start = 0;  ///< The frame to which a clip that is held in memory returns from its end.
  bool is_bed = false;     ///< Whether the channels are those of bed_directions.
  /// The place of each channel's speaker, in degrees to the right. Empty if the number of channels decides the places.
  std::vector<float> azimuths_deg;

  [[nodiscard]] bool is_streamed() const { return !streamed_file.empty(); }
};
using ClipPointer = std::shared_ptr<const Clip>;

ClipPointer make_clip(Channels channels);
/// Warns of what find_sound_problems() finds, and of damaged samples in the part that is held in memory.
ClipPointer load_clip(const std::filesystem::path& file, Warnings& warnings);

/// Splits interleaved samples into channels. More than max_clip_channels channels are mixed down to mono.
Channels deinterleave(std::span<const float> samples, size_t channel_count);
/// Returns the channels that are played for a file's interleaved samples.
Channels played_channels(std::span<const float> samples, const SoundHeader& header);

}  // namespace earshot
