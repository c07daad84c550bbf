#pragma once

#include "audio/output/mixer_setup.h"
#include "audio/output/monitor.h"

namespace earshot {

/// Statistics of real-time playback. A load is the processor time spent mixing a block, divided by the block's
/// duration.
struct PlayoutHealth {
  float load = 0;  ///< The mean load over about the last second.
  float worst_load = 0;
  int dropouts = 0;     ///< The underruns that the device has reported, whatever their cause.
  int late_blocks = 0;  ///< The blocks that took longer to mix than their duration.
  int late_stream_blocks = 0;
};

/// A mixer and its monitor, driven in real time by an AudioDevice or by play_unheard().
class Playout {
 public:
  explicit Playout(const MixerSetup& setup = {}) : mixer(setup.load()), monitor(mixer.channels()) {}

  Mixer mixer;
  Monitor monitor;

  /// Call these two functions only on the audio thread.
  void fill_block(std::span<float> interleaved);
  void count_dropout() { ++dropouts_; }

  [[nodiscard]] PlayoutHealth health() const;
  void reset_health();

 private:
  std::atomic<float> load_ = 0;
  std::atomic<float> worst_load_ = 0;
  std::atomic<int> dropouts_ = 0;
  std::atomic<int> late_blocks_ = 0;
  int stream_blocks_before_ = 0;
};

/// Runs a playout in real time with no device, so that meters, limits and recording work without one.
[[nodiscard]] std::jthread play_unheard(Playout& playout);

}  // namespace earshot
