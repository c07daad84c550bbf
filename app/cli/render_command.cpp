#include <fmt/format.h>

#include "app/cli/inputs.h"
#include "core/audition/audition.h"
#include "core/signal/sound_file.h"

namespace earshot {

void run_render(const ProjectOptions& inputs, const RenderOptions& options) {
  const Project project = open_project(inputs);
  if (project.listeners.empty()) throw Error(inputs.project, "the project has no listener to hear it");
  const Listener& listener = project.listeners.front();
  Query query(bake_to_query(inputs, project));
  warn_if_unheard(query.bake(), listener_stencil(query.bake(), listener.pose_at(0).position));

  const Listening listening = open_listening(inputs, project, options.mode);
  Warnings warnings;
  SoundBank sounds;
  load_sounds(project, sounds, warnings);
  if (sounds.empty()) warnings.emplace_back("the project has no source with a sound, so the result is silent");
  const std::vector<Hearing> hearings = hear_sources(project, listener.pose_at(0), 0, query, listening);
  for (size_t index = 0; index < hearings.size(); ++index) {
    if (hearings[index].answer.status != Status::unreachable || hearings[index].mix.dry_db > silence_db) continue;
    warnings.push_back(fmt::format("the source \"{}\" starts out silent: no air joins it to the listener",
                                   project.sources[index].name));
  }
  warn(warnings);

  SoundWriter writer(options.output, 2, SoundFormat::float_wav);
  float peak = 0;
  render_project(project, listener, sounds, query, listening, options.seconds, options.part,
                 [&](std::span<const float> samples) {
                   writer.write(samples);
                   for (const float sample : samples) peak = std::max(peak, std::abs(sample));
                 });
  writer.commit();
  fmt::print("{}: {} s, peak {:.1f} dBFS\n", path_to_utf8(options.output), options.seconds, energy_to_db(peak * peak));
}

}  // namespace earshot
