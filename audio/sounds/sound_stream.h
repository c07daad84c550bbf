#pragma once

#include <atomic>
#include <condition_variable>
#include <mutex>
#include <optional>
#include <thread>

#include "audio/sounds/clip.h"
#include "audio/sounds/frame_source.h"
#include "core/base/error.h"
#include "core/signal/files/sound_decoder.h"

namespace earshot {

/// A ring buffer with the next few seconds of a streamed clip. Frame numbers count from the clip's start, and keep
/// rising when the clip loops.
class SoundStream final : public FrameSource {
 public:
  /// The stream starts at `first_frame`, or after the first second that the clip holds in memory if that is later.
  SoundStream(ClipPointer clip, bool loop, int64_t first_frame);

  /// Decodes until the buffer is full. Only one thread may call this, and never the audio thread.
  void fill();
  /// Returns the warning about damaged samples, if fill() has met any. Only the thread that fills may call this.
  [[nodiscard]] std::optional<std::string> warning() const;

  [[nodiscard]] bool copy(size_t channel, int64_t first_frame, std::span<float> output) override;
  void release_before(int64_t frame) override { needed_.store(frame, std::memory_order_release); }

 private:
  static constexpr int64_t capacity_frames = int64_t{1} << 17;
  static constexpr int64_t chunk_frames = 4096;

  [[nodiscard]] SoundDecoder open() const;

  ClipPointer clip_;
  bool loop_;
  int64_t begin_;
  std::optional<SoundDecoder> decoder_;
  Channels rings_;
  std::atomic<int64_t> written_;
  std::atomic<int64_t> needed_;
};

enum class Pace : uint8_t {
  live,     ///< A background thread fills the streams.
  offline,  ///< Streams are filled before each block, so that a render is the same every time.
};

/// Opens streams, and keeps each one filled for as long as a pointer to it is held elsewhere.
class Streamer {
 public:
  explicit Streamer(Pace pace);

  std::shared_ptr<SoundStream> open(const ClipPointer& clip, bool loop, int64_t first_frame);
  /// Fills all streams now if the pace is offline, and does nothing otherwise. Call it before rendering a block that
  /// uses newly opened streams.
  void keep_up();
  /// Returns the warnings since the last call. A stream that fails goes silent, and gives one warning for its file.
  Warnings take_warnings();

 private:
  void fill_all();

  std::mutex mutex_;
  std::condition_variable_any has_work_;
  bool has_new_ = false;
  std::vector<std::weak_ptr<SoundStream>> streams_;
  Warnings warnings_;
  size_t warnings_taken_ = 0;
  std::jthread thread_;
};

}  // namespace earshot
