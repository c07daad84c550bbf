#include "core/maps/walk.h"

#include "core/maps/heatmap.h"
#include "core/project/edits/edits.h"

namespace earshot {
namespace {

/// Sets the sample's physical and designed values, as far as the field has them and the source is heard.
void read_versions(Field field, Band band, const Hearing& heard, WalkSample& sample) {
  const Answer& answer = heard.answer;
  const bool is_physical = has_version(field, MapVersion::physical);
  Answer in_band = answer;
  if (has_bands(field)) in_band.acoustics = answer.acoustics.in_band(band);
  if (is_physical &&
      (!is_of_a_pair(field) || answer.status != Status::unreachable || !is_silent(field, answer.acoustics)))
    sample.physical = value_of(field, in_band);
  if (has_version(field, MapVersion::designed) && (!is_of_a_pair(field) || heard.mix.direct_db() > silence_db)) {
    sample.designed = value_of(field, answer, heard.mix.in_band(has_bands(field) ? band : Band::mid));
  }
}

}  // namespace

std::vector<WalkSample> sample_walk(const Path& path, const Listener& listener, Source source, Field field,
                                    Query& query, const Listening& listening, Band band) {
  constexpr float walk_step_m = 0.1F;
  constexpr float most_walk_steps = 4000;
  source.gain_db = 0;
  const float length_m = path.length_m();
  const float steps = std::clamp(std::round(length_m / walk_step_m), 1.0F, most_walk_steps);
  std::vector<WalkSample> samples(static_cast<size_t>(steps) + 1);
  for (size_t step = 0; step < samples.size(); ++step) {
    const float along_m = length_m * static_cast<float>(step) / steps;
    const double time_s = path.time_at(along_m);
    const Pose pose = listener.pose_at(time_s);
    const ListenerStencil stencil = listener_stencil(query.bake(), pose.position);
    const Hearing heard = hear_source(source, pose, stencil, time_s, query, listening);
    const Answer& answer = heard.answer;
    WalkSample& sample = samples[step];
    sample = {along_m, pose.position, heard.position, answer.status};
    if (field == Field::coverage) {
      if (!stencil.probes.empty()) sample.physical = nearest_probe_m(query.bake(), stencil);
    } else if (is_of_the_path(field)) {
      if (!answer.has_no_path) sample.physical = value_of(field, answer);
    } else if (answer.status != Status::no_probe && answer.status != Status::not_baked) {
      read_versions(field, band, heard, sample);
    }
  }
  return samples;
}

const Path* path_to_walk(const Listener& listener, const Source& source) {
  for (const Path* path : {path_in_use(listener), path_in_use(source)}) {
    if (path != nullptr && path->moves()) return path;
  }
  return nullptr;
}

Source own_footsteps() {
  return {.name = "the listener's own sound", .follow = -0.8F * world_up};
}

}  // namespace earshot
