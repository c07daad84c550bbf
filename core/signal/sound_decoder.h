#pragma once

#include "core/signal/sound_file.h"

struct soxr;

namespace earshot {

/// A sound file as an endless flow at Earshot's sample rate: round and round, or followed by silence.
class SoundDecoder {
 public:
  SoundDecoder(const std::filesystem::path& file, bool loop);

  [[nodiscard]] int channels() const { return reader_.channels(); }
  /// Of one pass, at Earshot's sample rate.
  [[nodiscard]] double frames() const { return static_cast<double>(reader_.frames()) / source_frames_per_frame_; }

  /// Only before the first read. It lands within one of the file's own frames.
  void start_at(int64_t frame);
  void read(std::span<float> interleaved);

 private:
  void read_source(std::span<float> interleaved);

  SoundReader reader_;
  bool loop_;
  bool has_ended_ = false;
  double source_frames_per_frame_;
  std::unique_ptr<soxr, void (*)(soxr*)> resampler_;
  std::vector<float> source_;
  size_t used_samples_;
};

}  // namespace earshot
