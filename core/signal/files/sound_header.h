#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <vector>

struct sf_private_tag;
struct SF_INFO;  // NOLINT(readability-identifier-naming): libsndfile names this type.

namespace earshot {

/// The frames from `start` up to, but not including, `end`.
struct LoopRange {
  int64_t start = 0;
  int64_t end = 0;
};

/// What a file's channels are: feeds for speakers, or ambisonics in one of the two usual conventions.
enum class ChannelKind : uint8_t { speakers, ambix, fuma };

/// What a sound file says about itself.
struct SoundHeader {
  int rate_hz = 0;
  int channels = 0;
  int64_t frames = 0;       ///< The stated length, without the padding of a compressed file's last block.
  bool is_cut_off = false;  ///< Whether the container shows that its end is missing.
  std::optional<LoopRange> loop;
  bool has_unplayed_loop = false;  ///< Whether a loop marker cannot be played as it is marked.
  ChannelKind kind = ChannelKind::speakers;
  /// The place of each channel's speaker, in degrees to the right. Empty if the file does not name its speakers.
  std::vector<float> azimuths_deg;

  /// Returns false if the file states no length, as with a FLAC file that was written as a stream.
  [[nodiscard]] bool has_known_length() const { return frames < INT64_MAX / 4096; }
};

/// `sound` and `info` are libsndfile's handle and description of the open `file`.
SoundHeader read_sound_header(sf_private_tag* sound, const SF_INFO& info, const std::filesystem::path& file);

}  // namespace earshot
