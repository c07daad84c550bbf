#include <fmt/format.h>

#include "app/cli/inputs.h"
#include "core/audition/audition.h"
#include "core/signal/files/sound_file.h"
#include "core/signal/loudness.h"

namespace earshot {

void run_render(const ProjectOptions& inputs, const RenderOptions& options) {
  Project project = open_project(inputs);
  OutputGuard guard = guard_for(inputs, project);
  guard.protect(options.job.mixer.hrtf_file, "the HRTF file");
  guard.check(options.output);
  project.soundscape.seed = options.seed.value_or(project.soundscape.seed);
  if (project.listeners.empty()) throw Error(inputs.project, "the project has no listener to render for");
  const Listener& listener = project.listeners.front();
  Query query(bake_to_query(inputs, project));
  warn_if_unheard(query.bake(), listener_stencil(query.bake(), listener.pose_at(0).position));

  const Listening listening = open_listening(inputs, project, query.bake().rooms, options.mode);
  RenderJob job = options.job;
  if (!project.soundscape.is_silent()) job.level = import_level(project);
  for (const StateSwitch& change : job.switches) require_state(*listening.design, change.state);
  if (!job.mixer.hrtf_file.empty() && job.mixer.layout != Layout::binaural)
    throw Error("--hrtf needs --output binaural");
  Warnings warnings;
  SoundBank sounds;
  load_sounds(sound_files_of(project), sounds, warnings);
  if (sounds.empty()) warnings.emplace_back("the project has no source with a sound, so the result is silent");
  const std::vector<Hearing> hearings = hear_sources(project, listener.pose_at(0), 0, query, listening);
  for (size_t index = 0; index < hearings.size(); ++index) {
    if (hearings[index].answer.status != Status::unreachable || hearings[index].mix.direct_db() > silence_db) continue;
    warnings.push_back(fmt::format("the source \"{}\" starts out silent: no path through the air leads to the listener",
                                   project.sources[index].name));
  }
  warn(warnings);

  const size_t channels = channel_count(job.mixer.layout);
  SoundWriter writer(options.output, static_cast<int>(channels),
                     channels > 2 ? SoundFormat::large_float_wav : SoundFormat::float_wav);
  LoudnessMeter meter(channels);
  float peak = 0;
  Warnings while_playing;
  render_project(project, listener, sounds, query, listening, job, while_playing, [&](std::span<const float> samples) {
    writer.write(samples);
    meter.add(samples);
    for (const float sample : samples) peak = std::max(peak, std::abs(sample));
  });
  writer.commit();
  warn(while_playing);
  const float lufs = meter.loudness().integrated_lufs;
  fmt::print("{}: {} s, peak {:.1f} dBFS{}\n", path_to_utf8(options.output), job.seconds, energy_to_db(peak * peak),
             lufs > silence_db ? fmt::format(", {:.1f} LUFS", lufs) : "");
}

}  // namespace earshot
