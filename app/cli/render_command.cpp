#include <fmt/format.h>

#include "app/cli/inputs.h"
#include "core/audition/audition.h"
#include "core/signal/files/sound_file.h"
#include "core/signal/loudness.h"

namespace earshot {
namespace {

void warn_of_silence(const Project& project, const Listener& listener, Query& query, const Listening& listening,
                     Warnings& warnings) {
  warn_if_unheard(query.bake(), listener_stencil(query.bake(), listener.pose_at(0).position));
  const std::vector<Hearing> hearings = hear_sources(project, listener.pose_at(0), 0, query, listening);
  for (size_t index = 0; index < hearings.size(); ++index) {
    if (hearings[index].answer.status != Status::unreachable || hearings[index].mix.direct_db() > silence_db) continue;
    warnings.push_back(fmt::format("the source \"{}\" starts out silent: no path through the air leads to the listener",
                                   project.sources[index].name));
  }
}

}  // namespace

void run_render(const ProjectOptions& inputs, const RenderOptions& options) {
  Project project = open_project(inputs);
  OutputGuard guard = guard_for(inputs, project);
  guard.protect(options.job.mixer.hrtf_file, "the HRTF file");
  if (options.capture) guard.protect(*options.capture, "the capture");
  guard.check(options.output);
  project.soundscape.seed = options.seed.value_or(project.soundscape.seed);
  if (project.listeners.empty() && !options.capture)
    throw Error(inputs.project, "the project has no listener to render for");
  const Listener listener = options.capture ? Listener() : project.listeners.front();
  Query query(bake_to_query(inputs, project));
  const Listening listening = open_listening(inputs, project, query.bake().rooms, options.mode);
  RenderJob job = options.job;
  if (options.capture) {
    if (!job.switches.empty()) throw Error("--switch cannot be used with --capture, which has its own game states");
    job.capture = open_capture(*options.capture, query.bake());
    const double duration_s = job.capture->capture().duration_s();
    if (job.capture_start_s > duration_s)
      throw Error(*options.capture, fmt::format("ends at {:.1f} s, before --from", duration_s));
  }
  if (!project.soundscape.is_silent()) job.level = import_level(project);
  for (const StateSwitch& change : job.switches) require_state(*listening.design, change.state);
  if (!job.mixer.hrtf_file.empty() && job.mixer.layout != Layout::binaural)
    throw Error("--hrtf needs --output binaural");
  Warnings warnings;
  SoundBank sounds;
  load_sounds(sound_files_of(project), sounds, warnings);
  if (sounds.empty()) warnings.emplace_back("the project has no source with a sound, so the result is silent");
  if (!options.capture) warn_of_silence(project, listener, query, listening, warnings);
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
