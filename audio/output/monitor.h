#pragma once

#include <readerwriterqueue/readerwriterqueue.h>

#include <mutex>
#include <optional>
#include <thread>

#include "audio/dsp/glide.h"
#include "audio/spatial/speakers.h"
#include "core/signal/files/sound_file.h"
#include "core/signal/loudness.h"

namespace earshot {

/// Sits between the mixer and the device. It measures loudness and records on its own thread. It also applies the
/// listening volume, which affects neither the measurement nor the recording.
class Monitor {
 public:
  explicit Monitor(size_t channels);

  /// Queues one block for metering and recording, and applies the listening volume in place. Call it on the audio
  /// thread.
  void pass(std::span<float> interleaved);

  void set_volume_db(float volume_db) { wanted_gain_ = db_to_gain(volume_db); }
  [[nodiscard]] Loudness loudness() const;
  void reset_loudness();

  struct Recording {
    std::filesystem::path file;
    double seconds = 0;
    std::string problem;  ///< The error that interrupted the recording, or empty if nothing has been lost.
  };
  /// Throws if the file cannot be written.
  void start_recording(const std::filesystem::path& file);
  [[nodiscard]] std::optional<Recording> recording() const;
  /// Completes the file, and returns the recording's final state. Returns nothing if no recording was running.
  std::optional<Recording> stop_recording();

 private:
  using Frames = std::array<float, max_channels * block_frames>;

  void drain();

  size_t channels_;
  std::atomic<float> wanted_gain_ = 1;
  Glide gain_;
  moodycamel::ReaderWriterQueue<Frames> blocks_{512};
  std::atomic<bool> has_overflowed_ = false;

  /// This mutex is held during disk writes. The figures that the window shows have their own mutex, so that reading
  /// them never waits for the disk.
  std::mutex work_mutex_;
  LoudnessMeter meter_;
  std::optional<SoundWriter> writer_;
  mutable std::mutex figures_mutex_;
  Loudness loudness_;
  std::optional<Recording> recording_;
  std::jthread thread_;
};

}  // namespace earshot
