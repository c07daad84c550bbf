#pragma once

#include <readerwriterqueue/readerwriterqueue.h>

#include <atomic>
#include <map>

#include "audio/voice.h"

namespace earshot {

/// Never reused, so one that has outlived its voice is harmless. 0 is no voice.
using VoiceHandle = uint64_t;

/// Voices and reverbs, mixed to stereo, for live playback and for rendering alike.
///
/// One thread controls it and one, which may be the same, calls render(). That call never locks, allocates or frees:
/// commands reach it through a queue, and clips are released by the controlling thread.
class Mixer {
 public:
  static constexpr size_t max_voices = 1024;

  Mixer();

  /// 0 if max_voices are playing.
  VoiceHandle start(ClipPointer clip, bool loop, size_t first_frame, const VoiceTarget& target);
  void update(VoiceHandle voice, const VoiceTarget& target);
  void stop(VoiceHandle voice);
  [[nodiscard]] bool is_playing(VoiceHandle voice);

  void set_output_gain(float gain) { output_gain_target_ = gain; }

  /// The largest sample on each channel since the last call.
  std::array<float, 2> take_peaks() { return {peaks_[0].exchange(0), peaks_[1].exchange(0)}; }

  /// The next block, interleaved.
  void render(std::span<float, 2 * block_frames> output);

 private:
  struct Command {
    enum class Kind : uint8_t { start, update, stop };
    Kind kind = Kind::update;
    size_t slot = 0;
    VoiceTarget target;
    const Clip* clip = nullptr;
    bool loop = false;
    size_t first_frame = 0;
  };

  struct Lease {
    size_t slot = 0;
    ClipPointer clip;
  };

  void reclaim_finished();
  void apply(const Command& command);

  // The controlling thread's.
  std::map<VoiceHandle, Lease> leases_;
  std::vector<VoiceHandle> slot_owners_;
  VoiceHandle last_handle_ = 0;

  // Shared.
  moodycamel::ReaderWriterQueue<Command> commands_;
  moodycamel::ReaderWriterQueue<size_t> finished_slots_;
  std::atomic<float> output_gain_target_ = 1;
  std::array<std::atomic<float>, 2> peaks_{};

  // The audio thread's.
  std::vector<Voice> voices_;
  std::vector<Convolver> buses_;
  float output_gain_ = 1;
};

}  // namespace earshot
