#include "audio/source_player.h"

namespace earshot {

SourcePlayer::~SourcePlayer() {
  for (const Playing& playing : playing_) mixer_.stop(playing.voice);
}

void SourcePlayer::update(std::span<const Source> sources, std::span<const Hearing> hearings, const SoundBank& sounds,
                          double time_s) {
  for (size_t gone = sources.size(); gone < playing_.size(); ++gone) mixer_.stop(playing_[gone].voice);
  playing_.resize(sources.size());
  for (size_t index = 0; index < sources.size(); ++index) {
    const Source& source = sources[index];
    const auto found = sounds.find(source.sound);
    const ClipPointer clip = found != sounds.end() ? found->second : nullptr;
    const VoiceTarget target = VoiceTarget::from(hearings[index].mix, hearings[index].head_direction);
    Playing& playing = playing_[index];
    if (playing.clip == clip && playing.loop == source.loop) {
      mixer_.update(playing.voice, target);
      continue;
    }
    mixer_.stop(playing.voice);
    const auto first_frame = static_cast<size_t>(time_s * sample_rate_hz);
    playing = {clip, source.loop, clip ? mixer_.start(clip, source.loop, first_frame, target) : 0};
  }
}

}  // namespace earshot
