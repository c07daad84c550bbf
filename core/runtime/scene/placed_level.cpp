#include "core/runtime/scene/placed_level.h"

#include <utility>

namespace earshot {
namespace {

/// A listener passes from one level to the next within this distance on either side of a level's outline.
constexpr float crossing_m = 2;

}  // namespace

Emission emission_in(const Placement& place, const Design& design, const EmitterInput& emitter, Vec3 listener) {
  const EmitterTraits& traits = *emitter.traits;
  const auto own = [&](Vec3 point) { return glm::clamp(place.to_own(point), -max_coordinate_m, max_coordinate_m); };
  Emission emission{own(emitter.position), own(listener),     design.find_category(traits.category).value_or(0), 0,
                    traits.lowpass_hz,     traits.highpass_hz};
  if (traits.cone_outer_deg > 0) {
    emission.apply_cone(emitter.forward * place.axes, traits.cone_inner_deg, traits.cone_outer_deg,
                        traits.cone_outer_db, traits.cone_outer_lowpass_hz);
  }
  return emission;
}

PlacedLevel::PlacedLevel(std::shared_ptr<World> world, const Placement& place, size_t max_listeners)
    : world_(std::move(world)), place_(place) {
  ears_.reserve(max_listeners);
  while (ears_.size() < max_listeners) ears_.push_back({Query(*world_->bake())});
  follow_world();
  for (Ears& ears : ears_) ears.query.prepare_paths();
}

size_t PlacedLevel::cache_bytes() const {
  size_t bytes = 0;
  for (const Ears& ears : ears_) bytes += ears.query.cache_bytes();
  return bytes;
}

bool PlacedLevel::follow_world() {
  const std::shared_ptr<const Bake> before = moment_.bake;
  if (!world_->update(moment_)) return false;
  for (Ears& ears : ears_) {
    if (moment_.bake != before) {
      ears.query.set_bake(*moment_.bake);
      ears.stencil.reset();
      ears.paths.clear();
    }
    ears.query.set_doors(moment_.design->doors(), moment_.door_openness);
  }
  return true;
}

const ListenerStencil& PlacedLevel::stencil_of(Ears& ears, Vec3 listener) const {
  if (ears.stencil && ears.stencil->position == listener) return *ears.stencil;
  return ears.stencil.emplace(listener_stencil(*moment_.bake, listener));
}

float PlacedLevel::insideness_of(Vec3 point) const {
  const Box bounds = moment_.bake->geometry->bounds();
  const Vec3 own = place_.to_own(point);
  const Vec3 depths_m = glm::min(own - bounds.min, bounds.max - own);
  return glm::smoothstep(-crossing_m, crossing_m, std::min(depths_m.x, depths_m.z));
}

float PlacedLevel::coverage_of(size_t listener_slot, Vec3 listener) {
  const Bake& bake = *moment_.bake;
  const Box bounds = bake.geometry->bounds();
  const Vec3 own = place_.to_own(listener);
  // A listener that no level covers hears the nearest one.
  const float nearness = 1 / (1 + glm::distance(own, glm::clamp(own, bounds.min, bounds.max)) / crossing_m);
  const float least = 1e-3F * nearness * nearness * nearness * nearness;
  const float insideness = insideness_of(listener);
  if (insideness == 0) return least;
  float nearest_m = infinity;
  for (const auto& [probe, weight] : stencil_of(ears_[listener_slot], own).probes) {
    if (bake.probes[probe]) nearest_m = std::min(nearest_m, glm::distance(own, bake.layout->positions()[probe]));
  }
  return least + insideness * (1 - glm::smoothstep(0.25F * probe_reach_m, 0.75F * probe_reach_m, nearest_m));
}

std::pair<Answer, Mix> PlacedLevel::hear(const EmitterInput& emitter, size_t listener_slot, Vec3 listener) {
  const Design& design = *moment_.design;
  const Emission emission = emission_in(place_, design, emitter, listener);
  Ears& ears = ears_[listener_slot];
  ears.paths.resize(std::max(ears.paths.size(), slot_of(emitter.handle) + 1));
  Answer answer =
      ears.query.answer_with_doors(source_stencil(*moment_.bake, emission.source), stencil_of(ears, emission.listener),
                                   Query::SharedEnd::listener, ears.paths[slot_of(emitter.handle)]);
  Mix mix = design.mix(answer, emission, moment_.state_levels);
  for (Vec3* direction : {&answer.acoustics.direction, &mix.reverb_direction, &mix.late_echo_direction})
    *direction = place_.axes * *direction;
  const std::array own_shares = std::exchange(mix.set_shares, {});
  for (size_t set = 0; set < max_reverb_sets; ++set) mix.set_shares[reverb_numbers_[set]] += own_shares[set];
  return {answer, mix};
}

EchoTaps PlacedLevel::echoes_at(const Placement& head) const {
  const float yaw_deg = yaw_of(-head.axes[2] * place_.axes);
  return echo_taps_for(moment_.design->echoes(),
                       find_echo_walls(*moment_.bake->geometry, place_.to_own(head.position), yaw_deg));
}

void PlacedLevel::prefetch(Vec3 listener, float radius_m) {
  if (insideness_of(listener) == 0) return;
  const Vec3 own = place_.to_own(listener);
  for (Ears& ears : ears_) {
    ears.query.prefetch(own, radius_m);
    for (const Vec3 probe : moment_.bake->layout->positions()) {
      if (glm::distance(probe, own) <= radius_m) ears.query.answer_with_doors(probe, own);
    }
  }
}

}  // namespace earshot
