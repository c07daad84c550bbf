#pragma once

#include <vector>

#include "audio/dsp/glide.h"
#include "audio/filters/cutoff_filter.h"
#include "audio/spatial/binaural.h"
#include "audio/spatial/speakers.h"
#include "core/runtime/design/wall_echo.h"
#include "core/signal/filter.h"

namespace earshot {

/// Plays the wall echoes: two instances, each with four delay lines panned around the listener. After construction,
/// only the audio thread may use it.
class WallEchoes {
 public:
  /// `hrtf` is only needed for the binaural layout.
  WallEchoes(Layout layout, const std::shared_ptr<const Hrtf>& hrtf);

  void set_target(const EchoTaps& taps) { taps_ = taps; }
  /// Adds samples to an instance's input for the current block.
  void send(EchoKind kind, const Block& samples, Glide::Ramp gain);
  void add_block(std::span<Block> speakers);

 private:
  /// One delay line with its filters. It crossfades to a new delay, because sliding to it would bend the pitch.
  class Line {
   public:
    void start(const EchoTap& tap);
    void add_block(const EchoTap& tap, std::span<const float> history, size_t first_frame, Block& output);

   private:
    static constexpr int fade_blocks = 8;

    void set_target(const EchoTap& tap);
    void filter(Block& samples);

    size_t delay_frames_ = 0;
    size_t previous_delay_frames_ = 0;
    int fade_ = fade_blocks;
    Glide gain_;
    CutoffFilter<Pass::high> highpass_;
    CutoffFilter<Pass::low> lowpass_;
    Glide notch_octaves_;  ///< The notch frequency, in octaves above open_highpass_hz. At 0 there is no notch.
    WeightedFilter<float> notch_;
  };
  struct Instance {
    Block input{};
    bool has_input = false;
    size_t ringing_blocks = 0;  ///< The blocks left until the instance is silent. At 0 it is not processed.
    std::vector<float> history;
    std::array<Line, 4> lines;
  };

  EchoTaps taps_;
  ByEnum<EchoKind, Instance, 2> instances_;
  size_t frame_ = 0;  ///< The write position in each instance's `history`.
  std::array<SpeakerShares, 4> speaker_gains_{};
  std::unique_ptr<BinauralMixer> binaural_;
};

}  // namespace earshot
