#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <vector>

#include "core/base/files.h"

struct sf_private_tag;

namespace earshot {

struct Sound {
  int rate_hz = 0;
  int channels = 0;
  std::vector<float> samples;  ///< Interleaved.
};

/// Reads WAV, FLAC, Ogg or MP3.
Sound read_sound(const std::filesystem::path& file);

/// The mean of the channels, at Earshot's sample rate.
std::vector<float> to_playable_mono(const Sound& sound);

enum class SoundFormat : uint8_t { float_wav, ogg_vorbis };

/// Writes at Earshot's sample rate. The file appears only on commit().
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

}  // namespace earshot
