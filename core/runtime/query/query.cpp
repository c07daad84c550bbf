#include "core/runtime/query/query.h"

#include <utility>

#include "core/runtime/query/far_source.h"
#include "core/runtime/query/surface_escape.h"
#include "core/runtime/time_limit.h"

namespace earshot {
namespace {

/// Returns whether the point is known to be in a sealed space: it is in sight of a probe that simulated all the air
/// that the probe can reach.
bool is_known_sealed(const Bake& bake, Vec3 position) {
  return sees_probe(bake, ray_origin(position),
                    [&](uint32_t probe) { return bake.probes[probe] && bake.probes[probe]->summary().enclosed; });
}

/// Adds one probe to the weighted mean of the probes' bands. `total` is the sum of the weights so far, with this one.
void blend_bands(const SimulationInfo& simulation, float weight, float total, Acoustics& acoustics) {
  acoustics.low_band_hz += (simulation.low_band_hz - acoustics.low_band_hz) * weight / total;
  acoustics.high_band_hz += (simulation.high_band_hz - acoustics.high_band_hz) * weight / total;
  acoustics.banded += ((simulation.has_three_bands() ? 1.0F : 0.0F) - acoustics.banded) * weight / total;
}

/// A source in a sealed room has no first arrival by air, although its reverb may come through the walls.
void silence_if_sealed(Answer& answer) {
  Acoustics& acoustics = answer.acoustics;
  if (acoustics.sealed <= 0.5F) return;
  acoustics.initial_db = acoustics.initial_low_db = acoustics.initial_high_db = silence_db;
  answer.status = Status::unreachable;
}

/// Sets the direction of the first arrival, which doors have changed, and turns the reverb's direction along with it.
void turn_arrival(Acoustics& acoustics, Vec3 direction) {
  const Vec3 baked = acoustics.reverb_direction();
  const float focus = glm::length(baked);
  const Vec3 turned = focus * unit_or(baked + focus * (direction - acoustics.direction), direction);
  acoustics.reverb_x = turned.x;
  acoustics.reverb_y = turned.y;
  acoustics.reverb_z = turned.z;
  acoustics.direction = direction;
}

}  // namespace

Status listener_status(const Bake& bake, const ListenerStencil& listener) {
  if (listener.probes.empty()) return Status::no_probe;
  const auto is_baked = [&](const auto& part) { return bake.probes[part.item] != nullptr; };
  return std::ranges::any_of(listener.probes, is_baked) ? Status::ok : Status::not_baked;
}

float outdoorness_at(const Bake& bake, const ListenerStencil& listener) {
  float sum = 0;
  float total = 0;
  for (const auto& [probe, weight] : listener.probes) {
    if (!bake.probes[probe]) continue;
    sum += weight * bake.probes[probe]->summary().outdoorness;
    total += weight;
  }
  return total > 0 ? std::min(sum / total, 1.0F) : 0;
}

void Query::set_bake(const Bake& bake) {
  ++revision_;
  const auto is_kept = [](const ProbePointer& before, const ProbePointer& after) { return !before || before == after; };
  if (!std::ranges::equal(bake_.probes, bake.probes, is_kept)) sampler_.tiles().clear();
  sampler_.forget_estimates();
  if (bake.air != bake_.air || bake.geometry != bake_.geometry) {
    door_routes_.reset();
    paths_.reset();
  }
  bake_ = bake;
  last_listener_.reset();
}

void Query::prefetch(Vec3 point, float radius_m) {
  struct Wanted {
    float distance_m;
    const BakedProbe* probe;
    uint32_t tile;
  };
  std::vector<Wanted> wanted;
  for (const auto& part : listener_stencil(bake_, point).probes) {
    const BakedProbe* probe = bake_.probes[part.item].get();
    if (probe == nullptr) continue;
    probe->for_each_tile([&](uint32_t tile, const IndexBox& emitters) {
      const Box box = bake_.emitter_lattice.bounds_of(emitters).grown(bake_.emitter_lattice.spacing_m);
      const float distance_m = glm::distance(point, glm::clamp(point, box.min, box.max));
      if (distance_m <= radius_m) wanted.push_back({distance_m, probe, tile});
    });
  }
  std::ranges::sort(wanted, {}, &Wanted::distance_m);
  wanted.resize(std::min(wanted.size(), sampler_.tiles().budget_bytes() / 2 / sizeof(FieldTile)));
  for (const Wanted& one : wanted) sampler_.tiles().fetch(*one.probe, one.tile);
}

const ListenerStencil& Query::stencil_of_listener(Vec3 position) {
  if (last_listener_ && last_listener_->position == position) return *last_listener_;
  return last_listener_.emplace(listener_stencil(bake_, position));
}

Answer Query::baked_answer(Vec3 source, Vec3 listener) {
  return baked_answer(source_stencil(bake_, source), stencil_of_listener(listener));
}

Answer Query::answer_with_doors(Vec3 source, Vec3 listener) {
  return answer_with_doors(source_stencil(bake_, source), stencil_of_listener(listener));
}

BandValues Query::through_db(Vec3 source, Vec3 listener) const {
  if (!bake_.wall_losses) return Acoustics().through_db;
  return bake_.wall_losses->through_db(*bake_.geometry, ray_origin(listener), ray_origin(source));
}

PathFinder& Query::paths() {
  if (!paths_) paths_ = std::make_unique<PathFinder>(std::make_shared<Airways>(bake_.geometry, bake_.air));
  return *paths_;
}

void Query::prepare_paths() {
  paths();
  if (!doorways_.empty()) door_routes().prepare();
}

void Query::prepare_paths_around(Vec3 point, float radius_m) {
  paths().prepare(ray_origin(point), radius_m);
  if (!doorways_.empty()) door_routes().prepare_around(ray_origin(point), radius_m);
}

Bends Query::path_between(Vec3 shared_end, Vec3 other_end, const Bends& earlier) {
  const auto lifted = [&](Vec3 point) { return ray_origin(out_of_floor(bake_, point).value_or(point)); };
  const Vec3 from = lifted(shared_end);
  const Vec3 to = lifted(other_end);
  if (TimeLimit::effort() <= QueryEffort::rough) {
    if (Bends path = paths().follow(earlier, from, to); !path.empty()) return path;
  }
  if (Bends path = paths().find(from, to); !path.empty()) return path;
  const auto from_outside = out_of_wall(*bake_.geometry, shared_end);
  const auto to_outside = out_of_wall(*bake_.geometry, other_end);
  return from_outside || to_outside ? paths().find(from_outside.value_or(from), to_outside.value_or(to)) : Bends();
}

void Query::set_doors(std::span<const Door> doors, std::span<const float> openness) {
  if (!std::ranges::equal(doors, doorways_, {}, &Door::doorway)) {
    doorways_.resize(doors.size());
    std::ranges::transform(doors, doorways_.begin(), &Door::doorway);
    door_routes_.reset();
    ++revision_;
  }
  transmissions_.resize(doors.size());
  for (size_t door = 0; door < doors.size(); ++door) {
    const DoorTransmission transmission = DoorTransmission::of(doors[door], openness[door]);
    if (std::exchange(transmissions_[door], transmission) != transmission) ++revision_;
  }
  has_shut_door_ = std::ranges::count(transmissions_, DoorTransmission()) < std::ssize(transmissions_);
  if (door_routes_) door_routes_->set_transmissions(transmissions_);
}

Answer Query::answer_with_doors(const SourceStencil& source, const ListenerStencil& listener, SharedEnd shared) {
  PathMemory memory;
  return answer_with_doors(source, listener, shared, memory);
}

Answer Query::answer_with_doors(const SourceStencil& source, const ListenerStencil& listener, SharedEnd shared,
                                PathMemory& memory) {
  Answer heard = baked_answer(source, listener);
  Acoustics& acoustics = heard.acoustics;
  const bool is_from_listener = shared == SharedEnd::listener;
  memory.path = is_from_listener ? path_between(listener.position, source.position, memory.path)
                                 : path_between(source.position, listener.position, memory.path);
  const Bends& path = memory.path;
  acoustics.through_db = through_db(source.position, listener.position);
  const bool lacks_samples = heard.status == Status::unreachable || (acoustics.banded > 0 && !source.is_well_sampled);
  if (lacks_samples && !path.empty()) {
    answer_along_path(is_from_listener ? Bends(path.rbegin(), path.rend()) : path, listener, heard);
  }
  heard.has_no_path = path.empty() && acoustics.initial_db <= silence_db;
  if (heard.has_no_path) return heard;
  Vec3 from = ray_origin(is_from_listener ? listener.position : source.position);
  Vec3 to = ray_origin(is_from_listener ? source.position : listener.position);
  if (!path.empty()) {
    from = path.front().position;
    to = path.back().position;
    // The path's ends may have been moved out of a surface, so add only its detour to the true straight distance.
    heard.found_path_m = heard.straight_m + (length_of(path) - glm::distance(from, to));
  }
  if (path.size() > 2 && (heard.status == Status::not_baked || heard.status == Status::no_probe)) {
    const Vec3 last_leg = is_from_listener ? path[1].position - from : path[path.size() - 2].position - to;
    acoustics.direction = unit_or(last_leg, acoustics.direction);
    acoustics.delay_s = heard.path_m() / speed_of_sound_m_s;
  }
  if (!has_shut_door_) return heard;
  Vec3 direction = acoustics.direction;
  heard.doors = door_routes().effect(to, from, path, direction, memory);
  if (is_from_listener) turn_arrival(acoustics, direction);
  return heard;
}

DoorRoutes& Query::door_routes() {
  if (!door_routes_) {
    door_routes_ = std::make_unique<DoorRoutes>(paths(), doorways_);
    door_routes_->set_transmissions(transmissions_);
  }
  return *door_routes_;
}

std::optional<Route> Query::other_route(Vec3 source, Vec3 listener) {
  if (!has_shut_door_) return std::nullopt;
  const Bends shortest = path_between(listener, source);
  if (shortest.empty()) return std::nullopt;
  std::vector<size_t> shut_on_shortest;
  for (size_t door = 0; door < doorways_.size(); ++door) {
    const auto crosses = [&](const Bend& from, const Bend& to) {
      return doorways_[door].is_crossed_by(from.position, to.position);
    };
    if (transmissions_[door] != DoorTransmission() && std::ranges::adjacent_find(shortest, crosses) != shortest.end())
      shut_on_shortest.push_back(door);
  }
  if (shut_on_shortest.empty()) return std::nullopt;
  std::optional<Route> route = door_routes().strongest_route(shortest.back().position, shortest.front().position);
  const auto is_avoided = [&](size_t door) { return std::ranges::count(route->doors, door) == 0; };
  return route && std::ranges::any_of(shut_on_shortest, is_avoided) ? route : std::nullopt;
}

std::optional<Query::SampledPoint> Query::first_sampled_point(std::span<const Bend> path,
                                                              const ListenerStencil& listener) {
  constexpr float precision_m = 0.01F;
  float leg_start_m = 0;
  float along_m = 0;
  for (size_t leg = 0; leg + 1 < path.size(); ++leg) {
    const float leg_m = std::max(glm::distance(path[leg].position, path[leg + 1].position), 1e-3F);
    const auto sampled_at = [&](float at_m) -> std::optional<SampledPoint> {
      const Vec3 point = glm::mix(path[leg].position, path[leg + 1].position, (at_m - leg_start_m) / leg_m);
      const SourceStencil stencil = source_stencil(bake_, point);
      if (!stencil.is_well_sampled) return std::nullopt;
      const Answer known = answer_in_place(stencil, listener);
      return known.acoustics.initial_db > silence_db ? std::optional(SampledPoint{known, at_m}) : std::nullopt;
    };
    while (along_m < leg_start_m + leg_m) {
      float silent_m = along_m;
      // The steps grow with the distance from the source, so that a long path needs few of them.
      along_m = std::min(along_m + std::max(0.5F, 0.15F * along_m), leg_start_m + leg_m);
      std::optional<SampledPoint> found = sampled_at(along_m);
      if (!found) continue;
      // Bisection finds where the samples begin, so that the answer does not jump as the source moves.
      while (found->along_m - silent_m > precision_m) {
        const float middle_m = (silent_m + found->along_m) / 2;
        if (const std::optional<SampledPoint> nearer = sampled_at(middle_m)) {
          found = nearer;
        } else {
          silent_m = middle_m;
        }
      }
      return found;
    }
    leg_start_m += leg_m;
  }
  return std::nullopt;
}

void Query::answer_along_path(const Bends& path, const ListenerStencil& listener, Answer& answer) {
  constexpr float fade_m = 2;
  const std::optional<SampledPoint> ahead = first_sampled_point(path, listener);
  if (!ahead) return;
  Acoustics continued = continued_along_path(ahead->answer, ahead->along_m, answer.straight_m);
  // Near the far end of a duct, the answer fades into that of the space behind the source.
  const Vec3 source = path[0].position;
  const Vec3 backward = source + fade_m * unit_or(source - path[1].position, Vec3(0));
  const auto wall = bake_.geometry->first_hit(source, backward);
  const std::array way_back{Bend{source}, Bend{wall ? glm::mix(source, wall->position, 0.95F) : backward}};
  if (const std::optional<SampledPoint> behind = first_sampled_point(way_back, listener)) {
    const float weight = std::min(ahead->along_m / fade_m, 1.0F) * (fade_m - behind->along_m);
    continued = blended(continued, behind->answer.acoustics, weight / (weight + behind->along_m));
  }
  continued.through_db = answer.acoustics.through_db;
  answer.acoustics = continued;
  if (answer.status == Status::unreachable) answer.status = Status::extrapolated;
}

Answer Query::baked_answer(const SourceStencil& source, const ListenerStencil& listener) {
  const Answer answer = answer_in_place(source, listener);
  if (answer.status != Status::unreachable) return answer;
  const auto outside = out_of_wall(*bake_.geometry, source.position);
  return outside ? answer_in_place({source.position, source_stencil(bake_, *outside).emitters}, listener) : answer;
}

Answer Query::answer_in_place(const SourceStencil& source, const ListenerStencil& listener) {
  Answer answer{listener_status(bake_, listener), {}, glm::distance(source.position, listener.position)};
  Acoustics& acoustics = answer.acoustics;
  acoustics.delay_s = answer.straight_m / speed_of_sound_m_s;
  acoustics.direction = unit_or(source.position - listener.position, acoustics.direction);
  acoustics.outdoorness = outdoorness_at(bake_, listener);

  SampleMean mean;
  Blend<const BakedProbe*, 4> too_far;
  bool is_simulated = false;
  float total = 0;
  const auto probes =
      TimeLimit::effort() != QueryEffort::exact ? sampler_.affordable_probes(bake_, source, listener) : listener.probes;
  for (const auto& [index, weight] : probes) {
    const BakedProbe* probe = bake_.probes[index].get();
    if (probe == nullptr) continue;
    const ProbeSummary& summary = probe->summary();
    total += weight;
    blend_bands(summary.simulation, weight, total, acoustics);
    if (bake_.emitter_lattice.bounds_of(summary.emitters).contains(source.position)) {
      is_simulated = true;
      if (const SampleMean part = sampler_.inside_region(*probe, source); part.is_reached()) mean.add(part, weight);
    } else if (!summary.enclosed) {
      too_far.add(probe, weight);
    }
  }
  // Do not extrapolate from the other probes if a probe simulated the source's position and found it unreachable.
  if (!too_far.empty() && (!is_simulated || mean.is_reached()) && !is_known_sealed(bake_, source.position)) {
    if (!is_simulated) answer.status = Status::extrapolated;
    for (const auto& [probe, weight] : too_far) {
      if (const SampleMean part = sampler_.beyond_region(bake_, *probe, source); part.is_reached())
        mean.add(part, weight);
    }
  }

  if (mean.is_reached()) {
    mean.apply_to(acoustics);
    silence_if_sealed(answer);
  } else if (bake_.geometry->is_clear(ray_origin(listener.position), ray_origin(source.position))) {
    // Without simulated samples, a source in direct sight is heard as in free field.
    acoustics.initial_db = acoustics.initial_low_db = acoustics.initial_high_db = 0;
    if (answer.status == Status::ok) answer.status = Status::extrapolated;
  } else if (answer.status == Status::ok) {
    answer.status = Status::unreachable;
  }
  return answer;
}

}  // namespace earshot
