#pragma once

#include "audio/mixer.h"
#include "audio/sound_bank.h"
#include "core/audition/audition.h"

namespace earshot {

/// Keeps one of the mixer's voices playing for each of a project's sources, until it is destroyed.
class SourcePlayer {
 public:
  explicit SourcePlayer(Mixer& mixer) : mixer_(mixer) {}
  SourcePlayer(const SourcePlayer&) = delete;
  SourcePlayer& operator=(const SourcePlayer&) = delete;
  ~SourcePlayer();

  /// `hearings` has one for each source. A source that is new joins where its sound would be by `time_s`.
  void update(std::span<const Source> sources, std::span<const Hearing> hearings, const SoundBank& sounds,
              double time_s);

 private:
  struct Playing {
    ClipPointer clip;
    bool loop = false;
    VoiceHandle voice = 0;
  };

  Mixer& mixer_;
  std::map<ObjectId, Playing> playing_;
};

}  // namespace earshot
