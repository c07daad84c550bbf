#pragma once

#include "audio/mixer/mixer.h"
#include "audio/sounds/sound_bank.h"
#include "audio/sounds/sound_stream.h"
#include "core/audition/audition.h"
#include "core/audition/bus_plan.h"
#include "core/audition/cue_play.h"
#include "core/audition/voice_limits.h"

namespace earshot {

/// What to play.
struct VoiceRequest {
  std::string name;      ///< The name shown in the voice list.
  std::string cue_name;  ///< Voices with the same cue name share that cue's limits.
  Cue cue;
  bool loop = false;
  /// The voice starts this far into its sound. A negative time schedules the start in the future.
  double elapsed_s = 0;
};

/// One playback of a cue. While the voice is real, each channel of each layer has a lane in the mixer. While the voice
/// is virtual, it has no lanes and only tracks its playback position.
class Voice {
 public:
  Voice(VoiceRequest request, const CuePick& pick, const SoundBank& sounds, const Hearing& hearing);

  [[nodiscard]] const VoiceRequest& request() const { return request_; }
  [[nodiscard]] bool is_real() const { return !lanes_.empty(); }
  [[nodiscard]] double time_s() const { return frame_ / sample_rate_hz; }
  [[nodiscard]] size_t lanes_needed() const;
  [[nodiscard]] bool has_ended(const Mixer& mixer) const;
  [[nodiscard]] Contender contender(const BusPlan& buses) const;

  void hear(const Hearing& hearing) { hearing_ = hearing; }
  /// Replaces the cue's settings. The new cue must have the same layers and files as the old one.
  void retune(const Cue& cue) { request_.cue = cue; }
  void pass_time(int64_t frames);

  /// Makes a virtual voice real by starting its lanes at their targets. For a real voice, sends the mixer the targets
  /// that have changed.
  void play(Mixer& mixer, Streamer& streamer, const BusPlan& buses);
  void go_virtual(Mixer& mixer);

 private:
  struct Playing {
    LaneHandle handle = 0;
    size_t layer = 0;
    size_t channel = 0;
    LaneTarget target;
  };

  [[nodiscard]] float speed() const;
  [[nodiscard]] float delay_s() const;
  [[nodiscard]] float layer_db(size_t layer) const;
  [[nodiscard]] LaneTarget target_of(size_t layer, size_t channel, size_t bus, Layout layout) const;

  VoiceRequest request_;
  std::vector<ClipPointer> clips_;  ///< One clip for each layer, or null if the layer has none.
  float random_gain_db_;
  float random_pitch_semitones_;
  Hearing hearing_;
  double frame_;
  std::vector<Playing> lanes_;
};

}  // namespace earshot
