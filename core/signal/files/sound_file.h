#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <vector>

#include "core/base/os/files.h"
#include "core/signal/files/sound_header.h"

namespace earshot {

/// The limits on a sound that is read whole. The limit on samples, of all channels together, bounds the memory.
inline constexpr int max_whole_sound_minutes = 60;
inline constexpr size_t max_whole_sound_samples = 350'000'000;

/// A sample beyond this, or one that is not a number, is damage, and is read as silence. The bound is twice the full
/// scale of 16-bit integers, because some programs write float files on that scale.
inline constexpr float max_sample = 65'536;

struct Sound {
  int rate_hz = 0;
  int channels = 0;
  std::vector<float> samples;  ///< The samples of all channels, interleaved.
  size_t damaged_samples = 0;  ///< The number of samples beyond max_sample, which are now 0.
  SoundHeader header;
};

/// Reads a WAV, FLAC, Ogg or MP3 file incrementally. Channels are always returned in WAV order.
class SoundReader {
 public:
  explicit SoundReader(const std::filesystem::path& file);

  [[nodiscard]] const SoundHeader& header() const { return header_; }

  /// Reads into `interleaved` and returns the number of samples read, which is 0 at the end of the file.
  size_t read(std::span<float> interleaved);
  /// Returns false if the file ends before `frame`.
  [[nodiscard]] bool try_seek(int64_t frame);
  /// Throws if the file ends before `frame`.
  void seek(int64_t frame);
  [[nodiscard]] int64_t position() const { return position_; }
  /// Returns how many of the samples read so far were beyond max_sample.
  [[nodiscard]] size_t damaged_samples() const { return damaged_samples_; }

 private:
  std::filesystem::path file_;
  std::unique_ptr<sf_private_tag, int (*)(sf_private_tag*)> sound_;
  SoundHeader header_;
  int64_t position_ = 0;
  size_t damaged_samples_ = 0;
  std::vector<size_t> order_;
};

Sound read_sound(const std::filesystem::path& file);

/// Returns the warning for a file that has samples beyond max_sample.
std::string damaged_samples_warning(const std::filesystem::path& file);
std::string cut_off_warning(const std::filesystem::path& file);

std::vector<float> channel_of(const Sound& sound, int channel);

/// Returns one channel's samples resampled from `rate_hz` to Earshot's sample rate.
std::vector<float> to_playable(const std::vector<float>& samples, int rate_hz);

/// Samples at Earshot's sample rate, whose end leads back to the frame `start`.
struct PlayableLoop {
  std::vector<float> samples;
  int64_t start = 0;
};
/// Resamples one channel up to the end of `loop`, so that the loop joins as smoothly as in the original.
PlayableLoop to_playable_loop(const std::vector<float>& samples, int rate_hz, LoopRange loop);

enum class SoundFormat : uint8_t {
  float_wav,
  large_float_wav,  ///< A float WAV file with a speaker map, which becomes RF64 beyond 4 GB.
  ogg_vorbis
};

/// Writes a sound file at Earshot's sample rate. The file appears only when commit() is called.
class SoundWriter {
 public:
  SoundWriter(const std::filesystem::path& file, int channels, SoundFormat format);

  void write(std::span<const float> interleaved);
  void commit();

 private:
  std::filesystem::path file_;
  AtomicFile output_;
  std::unique_ptr<sf_private_tag, int (*)(sf_private_tag*)> sound_;
};

/// Returns the bytes of a complete WAV file of 32-bit floats at Earshot's sample rate.
std::string wav_bytes(std::span<const float> interleaved, int channels);

}  // namespace earshot
