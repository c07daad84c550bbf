#include "widgets/panels/soundscape/impact_trials.h"

namespace earshot {
namespace {

/// Returns a point on the floor in front of the listener, on the listener's side of any wall.
Vec3 floor_ahead(const Geometry& geometry, const Pose& listener, float distance_m) {
  Vec3 ahead = listener.position + distance_m * facing(listener.yaw_deg);
  if (const auto wall = geometry.first_hit(ray_origin(listener.position), ahead + facing(listener.yaw_deg)))
    ahead = glm::mix(listener.position, wall->position, 0.5F);
  const auto floor = geometry.first_hit(ray_origin(ahead), ahead - 3.0F * world_up);
  return floor ? floor->position : ahead - head_height_m * world_up;
}

}  // namespace

const Geometry* ImpactTrials::start_playing() const {
  if (!level.loaded()) return nullptr;
  if (!transport.is_playing()) transport.set_playing(true);
  return level.loaded()->scene.level->geometry.get();
}

void ImpactTrials::throw_barrel(const std::string& material) const {
  const Geometry* geometry = start_playing();
  if (geometry == nullptr) return;
  const Pose listener = poses.listener_pose();
  voices.send(AddProp{{.name = "thrown barrel",
                       .position = listener.position - 0.5F * world_up,
                       .form = PropForm::barrel,
                       .size = {0.9F, 0.6F, 0.6F},
                       .velocity = 6.0F * facing(listener.yaw_deg) + 2.0F * world_up,
                       .material = material,
                       .yaw_deg = listener.yaw_deg + 8,
                       .mass_kg = 25}});
}

void ImpactTrials::collapse_stack(const std::string& material) const {
  const Geometry* geometry = start_playing();
  if (geometry == nullptr) return;
  const Pose listener = poses.listener_pose();
  voices.send(AddProp{{.name = "stack",
                       .position = floor_ahead(*geometry, listener, 4),
                       .size = Vec3(0.45F),
                       .stack = {3, 5, 1},
                       .velocity = 2.5F * facing(listener.yaw_deg),
                       .material = material,
                       .yaw_deg = listener.yaw_deg,
                       .mass_kg = 10,
                       .start_s = 0.3F}});
}

void ImpactTrials::trigger_impact(const ImpactKey& key, Magnitude size) const {
  const Geometry* geometry = start_playing();
  if (geometry == nullptr) return;
  const ImpactRules& rules = document.shown().soundscape.impact_rules;
  const ByEnum<Magnitude, float, 3> energies_j{
      {(rules.quietest_j + rules.medium_j) / 2, (rules.medium_j + rules.large_j) / 2, 2 * rules.large_j}};
  ImpactReport report{.key = key,
                      .piece = "trial",
                      .position = floor_ahead(*geometry, poses.listener_pose(), 3) + 0.3F * world_up,
                      .mass_kg = 2 * energies_j[size] / (rules.full_speed_m_s * rules.full_speed_m_s),
                      .speed_m_s = rules.full_speed_m_s};
  report.key.quantity = Quantity::one;
  if (key.event != ImpactEvent::bend) {
    voices.send(AddImpact{report});
    return;
  }
  // A bend is three seconds of force reports, with one spike each second that triggers a creak.
  const ByEnum<Magnitude, float, 3> overloads{{1.5F, 3, 5}};
  for (int tenth = 0; tenth < 30; ++tenth) {
    report.time_s = 0.1F * static_cast<float>(tenth);
    report.force_n = overloads[size] * rules.bend_n + (tenth % 10 == 5 ? 1.1F * rules.creak_n : 0);
    voices.send(AddImpact{report});
  }
}

}  // namespace earshot
