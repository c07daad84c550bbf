#include "audio/output/response_render.h"

#include "core/audition/audition.h"
#include "core/signal/files/sound_file.h"

namespace earshot {

void save_response(const Project& project, Source source, Vec3 position, const Pose& listener, const Bake& bake,
                   const Listening& listening, const MixerSetup& mixer, const std::filesystem::path& file,
                   Warnings& warnings) {
  // The impulse follows a silence, in which the voice's gains and filters settle. The file starts at the impulse.
  constexpr size_t silent_frames = sample_rate_hz / 5;
  std::vector<float> samples(2 * silent_frames);
  samples[silent_frames] = 1;
  source.stand_at(position);
  source.sound = "impulse";
  source.cue.clear();
  source.loop = false;
  source.repeat_s = 0;
  Project alone = project;
  alone.sources = {source};

  Query query(bake);
  const Mix mix = hear_sources(alone, listener, 0, query, listening).front().mix;
  const float travel_s = glm::distance(position, listener.position) / speed_of_sound_m_s;
  const float tail_s =
      std::max(1.2F * std::ranges::max(mix.decays_s().values), mix.late_echo_delay_s) + mix.predelay_s + travel_s;
  const RenderJob job{.seconds = 1 + double{tail_s}, .mixer = mixer, .has_limiter = false};
  const size_t channels = channel_count(mixer.layout);
  SoundWriter writer(file, static_cast<int>(channels),
                     channels > 2 ? SoundFormat::large_float_wav : SoundFormat::float_wav);
  size_t to_skip = silent_frames * channels;
  render_project(alone, {.position = listener.position, .yaw_deg = listener.yaw_deg},
                 {{source.sound, make_clip({samples})}}, query, listening, job, warnings,
                 [&](std::span<const float> block) {
                   const size_t skipped = std::min(to_skip, block.size());
                   to_skip -= skipped;
                   writer.write(block.subspan(skipped));
                 });
  writer.commit();
}

}  // namespace earshot
