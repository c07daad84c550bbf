#pragma once

#include "audio/voices/voice_pool.h"

namespace earshot {

/// Keeps voices playing for a project's sources, until it is destroyed.
class SourcePlayer {
 public:
  explicit SourcePlayer(VoicePool& voices) : voices_(voices) {}
  SourcePlayer(const SourcePlayer&) = delete;
  SourcePlayer& operator=(const SourcePlayer&) = delete;
  ~SourcePlayer();

  /// `hearings` holds one entry for each source. A new source starts at the playback position that it would have
  /// reached by `time_s`.
  void update(const Project& project, std::span<const Hearing> hearings, Vec3 listener, const SoundBank& sounds,
              double time_s);

 private:
  /// What a source plays. The source restarts when any of these members changes.
  struct PlaybackSetup {
    std::string cue_name;
    std::vector<std::vector<ClipPointer>> clips;
    bool loop = false;
    double period_s = 0;  ///< The time between repeats, or 0 if the source does not repeat.

    bool operator==(const PlaybackSetup&) const = default;
  };
  struct Playing {
    PlaybackSetup setup;
    Vec3 position{0};
    int64_t round = -1;  ///< The index of the last repeat that has been started.
    std::vector<VoiceHandle> voices;
  };

  void start_if_due(const Source& source, const Cue& cue, const Hearing& hearing, const SoundBank& sounds,
                    double time_s, Playing& playing);
  void stop(const Playing& playing);

  VoicePool& voices_;
  Vec3 listener_{0};
  std::optional<double> clock_lead_s_;
  std::map<ObjectId, Playing> playing_;
};

}  // namespace earshot
