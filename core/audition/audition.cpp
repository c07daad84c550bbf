#include "core/audition/audition.h"

#include <fmt/format.h>

#include <set>

namespace earshot {

namespace {

/// A companion stays on the listener's side of a wall.
Vec3 companion_position(Vec3 offset, const Pose& listener, const Geometry& geometry) {
  const Vec3 wanted = listener.position + listener.axes() * offset;
  const auto wall = geometry.first_hit(ray_origin(listener.position), wanted);
  return wall ? glm::mix(listener.position, wall->position, 0.8F) : wanted;
}

}  // namespace

Hearing hear_source(const Source& source, const Pose& listener, const ListenerStencil& stencil, double time_s,
                    Query& query) {
  const Vec3 position =
      source.follow ? companion_position(*source.follow, listener, *query.bake().geometry) : source.position_at(time_s);
  const Answer answer = query.answer(source_stencil(query.bake(), position), stencil);
  Mix mix = design_mix(answer, category_names.find(source.category).value_or(Category::shipped_default));
  for (float* level_db : {&mix.dry_db, &mix.wet_db}) {
    if (*level_db > silence_db) *level_db += source.gain_db;
  }
  return {position, answer, mix, answer.acoustics.direction * listener.axes()};
}

std::vector<Hearing> hear_sources(const Project& project, const Pose& listener, double time_s, Query& query) {
  const ListenerStencil stencil = listener_stencil(query.bake(), listener.position);
  std::vector<Hearing> hearings(project.sources.size());
  std::ranges::transform(project.sources, hearings.begin(),
                         [&](const Source& source) { return hear_source(source, listener, stencil, time_s, query); });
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
