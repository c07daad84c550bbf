#pragma once

#include "core/signal/files/sound_file.h"

struct soxr;

namespace earshot {

/// Decodes a sound file as an endless stream at Earshot's sample rate. The sound is followed by silence, or
/// else repeats its marked loop or its whole length.
class SoundDecoder {
 public:
  SoundDecoder(const std::filesystem::path& file, bool loop);

  [[nodiscard]] const SoundHeader& header() const { return reader_.header(); }
  [[nodiscard]] int channels() const { return header().channels; }
  /// Returns the length of one pass through the file, in frames at Earshot's sample rate.
  [[nodiscard]] double frames() const { return static_cast<double>(header().frames) / source_frames_per_frame_; }

  /// Seeks to `frame`, accurate to one frame at the file's own sample rate. May be called only before the first read().
  void start_at(int64_t frame);
  void read(std::span<float> interleaved);

  [[nodiscard]] bool has_damaged_samples() const { return reader_.damaged_samples() > 0; }

 private:
  void read_source(std::span<float> interleaved);

  SoundReader reader_;
  bool loop_;
  LoopRange range_;  ///< What is repeated. A sound that does not loop has its whole length here.
  bool has_ended_ = false;
  double source_frames_per_frame_;
  std::unique_ptr<soxr, void (*)(soxr*)> resampler_;
  std::vector<float> source_;
  size_t used_samples_;
};

}  // namespace earshot
