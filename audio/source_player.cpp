#include "audio/source_player.h"

#include <utility>

namespace earshot {

SourcePlayer::~SourcePlayer() {
  for (const auto& [id, playing] : playing_) mixer_.stop(playing.voice);
}

void SourcePlayer::update(std::span<const Source> sources, std::span<const Hearing> hearings, const SoundBank& sounds,
                          double time_s) {
  std::map<ObjectId, Playing> before = std::exchange(playing_, {});
  for (size_t index = 0; index < sources.size(); ++index) {
    const Source& source = sources[index];
    const auto found = sounds.find(source.sound);
    if (found == sounds.end() || !found->second) continue;
    const ClipPointer& clip = found->second;
    const VoiceTarget target = VoiceTarget::from(hearings[index].mix, hearings[index].head_direction);
    const auto same = before.find(source.id);
    if (same != before.end() && same->second.clip == clip && same->second.loop == source.loop) {
      mixer_.update(same->second.voice, target);
      playing_.insert(before.extract(same));
    } else {
      const auto first_frame = static_cast<size_t>(time_s * sample_rate_hz);
      playing_[source.id] = {clip, source.loop, mixer_.start(clip, source.loop, first_frame, target)};
    }
  }
  for (const auto& [id, gone] : before) mixer_.stop(gone.voice);
}

}  // namespace earshot
