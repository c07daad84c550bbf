#pragma once

#include "audio/dsp/sinc.h"
#include "audio/mixer/mixer.h"

namespace earshot {

/// Turns the mixer's blocks into any number of frames at a game's sample rate. After construction, only the audio
/// thread may use it.
class OutputPacer {
 public:
  /// The mixer must outlive the pacer.
  OutputPacer(Mixer& mixer, uint32_t rate_hz);

  /// Fills `output`, in which the channels are interleaved.
  void render(std::span<float> output);

 private:
  void resample_block(const SincTable& table);

  Mixer& mixer_;
  size_t channels_;
  std::vector<float> ready_;  ///< One block at the output's rate.
  size_t taken_;              ///< The number of samples of `ready_` that have been handed out.

  // These members are only used if the two rates differ.
  std::optional<SincTable> table_;
  ReadMotion motion_;
  std::vector<float> mixed_;
  std::vector<std::vector<float>> windows_;  ///< Each channel's frames at the mixer's rate that are still needed.
  size_t window_frames_ = 0;
};

}  // namespace earshot
