#pragma once

#include "audio/dsp/glide.h"
#include "audio/sounds/clip.h"
#include "audio/sounds/frame_source.h"

namespace earshot {

/// One channel of a clip, and where to start in it.
struct LaneSource {
  const Clip* clip = nullptr;
  size_t channel = 0;
  FrameSource* stream = nullptr;  ///< The stream of a streamed clip, and otherwise null.
  bool loop = false;
  double first_frame = 0;  ///< The frame that the source is emitting at the start, before any travel delay.
  float rate_ratio = 1;    ///< The clip's sample rate divided by the mixer's.
};

/// Reads a clip with a smoothed pitch, delayed by the sound's travel time. A changing delay bends the pitch, which
/// gives the Doppler effect.
class Playhead {
 public:
  /// The most frames on either side of the playhead's position that the interpolation reads.
  static constexpr int64_t reach_frames = 72;

  Playhead() = default;
  Playhead(const LaneSource& source, float speed, float delay_s);

  /// Computes the tables that all playheads share. Call it before the audio thread first reads.
  static void prepare();
  /// Returns the clip frame at which playback starts, which is negative while the sound is still on its way.
  static double first_heard_frame(double first_frame, float speed, float delay_s);
  static float speed_for(float pitch_semitones);

  void set_target(float speed, float delay_s);
  /// Reads the next block. Returns false, and writes silence, if the stream has not decoded the frames yet.
  bool read(Block& samples);
  void skip() { advance(); }

  [[nodiscard]] double position() const { return position_; }
  [[nodiscard]] bool has_ended() const {
    return !source_.loop && position_ >= static_cast<double>(source_.clip->frames);
  }

 private:
  Glide::Ramp advance();
  [[nodiscard]] bool fetch(int64_t first_frame, std::span<float> output) const;

  LaneSource source_;
  double position_ = 0;
  Glide pitch_speed_;
  float speed_ = 1;
  float delay_frames_ = 0;
  float wanted_delay_frames_ = 0;
  float delay_per_block_ = 0;
};

}  // namespace earshot
