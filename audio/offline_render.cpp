#include "audio/offline_render.h"

#include "audio/source_player.h"

namespace earshot {

void render_project(const Project& project, const Listener& listener, const SoundBank& sounds, Query& query,
                    const Listening& listening, double seconds, RenderPart part,
                    const std::function<void(std::span<const float>)>& write) {
  Mixer mixer;
  SourcePlayer player(mixer);
  const auto frames = static_cast<size_t>(std::llround(seconds * sample_rate_hz));
  for (size_t frame = 0; frame < frames; frame += block_frames) {
    const double time_s = static_cast<double>(frame) / sample_rate_hz;
    std::vector<Hearing> hearings = hear_sources(project, listener.pose_at(time_s), time_s, query, listening);
    for (Hearing& hearing : hearings) {
      if (part == RenderPart::dry) hearing.mix.wet_db = silence_db;
      if (part == RenderPart::wet) hearing.mix.dry_db = silence_db;
    }
    player.update(project.sources, hearings, sounds, time_s);
    std::array<float, 2 * block_frames> block{};
    mixer.render(block);
    write(std::span(block).first(2 * std::min(block_frames, frames - frame)));
  }
}

}  // namespace earshot
