#include "core/audition/audition.h"

#include <fmt/format.h>

#include <set>

namespace earshot {

std::vector<Hearing> hear_sources(const Project& project, const Listener& listener, double time_s, Query& query) {
  const ListenerStencil stencil = listener_stencil(query.bake(), listener.position);
  const Vec3 forward = facing(listener.yaw_deg);
  const glm::mat3 head_axes(glm::cross(forward, world_up), world_up, -forward);
  std::vector<Hearing> hearings;
  for (const Source& source : project.sources) {
    const Vec3 position = source.position_at(time_s);
    const Answer answer = query.answer(source_stencil(query.bake(), position), stencil);
    Mix mix = design_mix(answer, category_names.find(source.category).value_or(Category::shipped_default));
    for (float* level_db : {&mix.dry_db, &mix.wet_db}) {
      if (*level_db > silence_db) *level_db += source.gain_db;
    }
    hearings.push_back({position, answer, mix, answer.acoustics.direction * head_axes});
  }
  return hearings;
}

Warnings unknown_categories(const Project& project) {
  std::set<std::string> warnings;
  for (const Source& source : project.sources) {
    if (source.category.empty() || category_names.find(source.category)) continue;
    warnings.insert(fmt::format("the category \"{}\" is not {}; its sources are heard with the default",
                                source.category, category_names.listed()));
  }
  return {warnings.begin(), warnings.end()};
}

}  // namespace earshot
