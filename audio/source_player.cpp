#include "audio/source_player.h"

#include <utility>

namespace earshot {
namespace {

/// Between two updates.
constexpr float teleport_m = 4;
/// A sound that should have begun this recently begins now, with its attack whole.
constexpr double late_start_s = 0.1;

std::vector<std::vector<ClipPointer>> clips_of(const Cue& cue, const SoundBank& sounds) {
  std::vector<std::vector<ClipPointer>> clips(cue.layers.size());
  for (size_t layer = 0; layer < clips.size(); ++layer) {
    for (const std::filesystem::path& file : cue.layers[layer].files) clips[layer].push_back(clip_in(sounds, file));
  }
  return clips;
}

}  // namespace

SourcePlayer::~SourcePlayer() {
  for (const auto& [id, playing] : playing_) stop(playing);
}

void SourcePlayer::stop(const Playing& playing) {
  for (const VoiceHandle voice : playing.voices) voices_.stop(voice);
}

void SourcePlayer::start_if_due(const Source& source, const Cue& cue, const Hearing& hearing, const SoundBank& sounds,
                                double time_s, Playing& playing) {
  const double period_s = source.loop || source.repeat_s == 0 ? 0 : std::max(source.repeat_s, min_repeat_s);
  const auto round = period_s > 0 ? static_cast<int64_t>(time_s / period_s) : 0;
  if (std::exchange(playing.round, round) == round) return;
  const double elapsed_s = time_s - static_cast<double>(round) * period_s;
  playing.voices.push_back(voices_.start(
      {source.name, source.cue, cue, source.loop, elapsed_s > late_start_s ? elapsed_s : 0}, sounds, hearing));
}

void SourcePlayer::update(const Project& project, std::span<const Hearing> hearings, Vec3 listener,
                          const SoundBank& sounds, double time_s) {
  const bool listener_jumped = glm::distance(std::exchange(listener_, listener), listener) > teleport_m;
  std::map<ObjectId, Playing> before = std::exchange(playing_, {});
  for (size_t index = 0; index < project.sources.size(); ++index) {
    const Source& source = project.sources[index];
    const Hearing& hearing = hearings[index];
    const Cue cue = cue_of(project, source);
    Material material{source.cue, clips_of(cue, sounds), source.loop};
    if (const auto same = before.find(source.id); same != before.end() && same->second.material == material) {
      playing_.insert(before.extract(same));
    }
    Playing& playing = playing_[source.id];
    playing.material = std::move(material);
    const bool source_jumped =
        glm::distance(std::exchange(playing.position, hearing.position), hearing.position) > teleport_m;
    std::erase_if(playing.voices, [&](VoiceHandle voice) { return !voices_.is_alive(voice); });
    for (const VoiceHandle voice : playing.voices) {
      voices_.retune(voice, cue);
      voices_.update(voice, hearing, listener_jumped || source_jumped);
    }
    start_if_due(source, cue, hearing, sounds, time_s, playing);
  }
  for (const auto& [id, gone] : before) stop(gone);
}

}  // namespace earshot
