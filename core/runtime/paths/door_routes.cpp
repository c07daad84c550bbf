#include "core/runtime/paths/door_routes.h"

#include <algorithm>

#include "core/runtime/time_limit.h"

namespace earshot {
namespace {

/// A door's effect fades in over this distance on either side of it, so that walking through causes no jump.
constexpr float doorway_blend_m = 0.3F;
/// A route is skipped if it would add less than this share of the energy summed so far.
constexpr double negligible_share = 0.02;

/// Returns a route's energy weight for its detour, the length by which it exceeds the straight line. The loss resembles
/// that of diffraction around an edge.
double weight_of_detour(float detour_m) {
  return 1 / (1 + 4.0 * std::max(detour_m, 0.0F));
}

PathMemory::DoorlessRoute doorless_summary_of(const Bends& path) {
  const Vec3 listener = path.front().position;
  const Vec3 source = path.back().position;
  return {listener, source, length_of(path) - glm::distance(listener, source), path[1].position};
}

std::vector<Box> blend_bounds_of(std::span<const Doorway> doorways) {
  std::vector<Box> bounds(doorways.size());
  std::ranges::transform(doorways, bounds.begin(),
                         [](const Doorway& doorway) { return doorway.as_box(2 * doorway_blend_m).bounds(); });
  return bounds;
}

}  // namespace

DoorRoutes::DoorRoutes(PathFinder& open, std::vector<Doorway> doorways)
    : doorways_(std::move(doorways)),
      blend_zones_(BoxTree::build(blend_bounds_of(doorways_), 1, blend_order_)),
      finder_(open, doorways_),
      faces_(finder_.airways(), doorways_),
      transmissions_(doorways_.size()) {}

DoorRoutes::Sides DoorRoutes::sides_of(Vec3 point) const {
  size_t door = doorways_.size();
  blend_zones_.search([&](const Box& bounds) { return bounds.contains(point); },
                      [&](uint32_t place) {
                        const uint32_t other = blend_order_[place];
                        if (other < door && doorways_[other].as_box(2 * doorway_blend_m).contains(point)) door = other;
                        return false;
                      });
  if (door == doorways_.size()) return {{point, point}};
  const Vec3 normal = -facing(doorways_[door].yaw_deg);
  const float depth_m = doorways_[door].to_own(point).z;
  return {{point + (doorway_blend_m - depth_m) * normal, point - (doorway_blend_m + depth_m) * normal},
          0.5F + depth_m / (2 * doorway_blend_m)};
}

void DoorRoutes::set_transmissions(std::span<const DoorTransmission> transmissions) {
  if (std::ranges::equal(transmissions, transmissions_)) return;
  transmissions_.assign(transmissions.begin(), transmissions.end());
  cached_arrivals_.clear();
}

void DoorRoutes::prepare() {
  for (uint32_t face = 0; face < faces_.count(); ++face) faces_.links_from(face);
}

void DoorRoutes::prepare_around(Vec3 listener, float radius_m) {
  finder_.prepare(listener, radius_m);
  DoorArrivals& arrivals = arrivals_from(listener);
  for (size_t number = 0; arrivals.at(number) != nullptr; ++number) {
    const DoorArrival* arrival = arrivals.at(number);
    if (arrival->shortest_m > radius_m) break;
    faces_.search_within(arrival->face, radius_m - arrival->shortest_m);
  }
}

DoorArrivals& DoorRoutes::arrivals_from(Vec3 listener) {
  const bool is_exact_wanted = TimeLimit::effort() == QueryEffort::exact;
  auto kept = std::ranges::find_if(cached_arrivals_, [&](const CachedArrivals& cached) {
    return cached.listener == listener && (cached.is_exact || !is_exact_wanted);
  });
  if (kept == cached_arrivals_.end()) {
    const float reach_m = is_exact_wanted ? 0 : doorway_blend_m;
    std::shared_ptr<FirstDoors>& recent = recent_first_doors_;
    if (!recent || glm::distance(recent->listener(), listener) > reach_m ||
        finder_.airways().crosses_doorway(recent->listener(), listener))
      recent = std::make_shared<FirstDoors>(faces_, listener, finder_.entry_nodes_of(listener));
    CachedArrivals fresh{listener, {faces_, recent, transmissions_}, recent->listener() == listener};
    if (cached_arrivals_.size() == 2) cached_arrivals_.pop_front();
    kept = cached_arrivals_.insert(cached_arrivals_.end(), std::move(fresh));
  }
  if (!kept->is_exact) TimeLimit::note_shortcut();
  return kept->arrivals;
}

PathMemory::DoorlessRoute DoorRoutes::doorless_route(Vec3 source, Vec3 listener, double least_weight,
                                                     PathMemory& memory) {
  const Airways& airways = finder_.airways();
  if (const auto& known = memory.doorless; known && TimeLimit::effort() <= QueryEffort::rough &&
                                           !airways.crosses_doorway(known->listener, listener) &&
                                           !airways.crosses_doorway(known->source, source)) {
    TimeLimit::note_shortcut();
    return *known;
  }
  const auto rough = finder_.estimate(listener, finder_.entry_nodes_of(source), source);
  const float least_m = rough ? rough->length_m - PathFinder::estimate_error_m : 0;
  const bool may_matter =
      !rough || weight_of_length(least_m) * weight_of_detour(least_m - glm::distance(source, listener)) > least_weight;
  const Bends path = may_matter ? finder_.find(listener, source) : Bends();
  return memory.doorless.emplace(path.empty() ? PathMemory::DoorlessRoute{listener, source}
                                              : doorless_summary_of(path));
}

DoorEffect DoorRoutes::effect_between_points(Vec3 source, Vec3 listener, const Bends& path, Vec3& direction,
                                             PathMemory& memory) {
  const float straight_m = glm::distance(source, listener);
  const auto weight_of = [&](float before_m, float rest_m) {
    return weight_of_length(rest_m) * weight_of_detour(before_m + rest_m - straight_m);
  };
  RouteSums sum;
  const auto add_doorless_route = [&](const PathMemory::DoorlessRoute& route) {
    sum.add(RouteSums::toward(unit_or(route.first_turn - listener, Vec3(0))),
            weight_of(0, straight_m + route.detour_m));
  };
  const auto crosses_door = [&](const Bend& from, const Bend& to) {
    return finder_.airways().crosses_doorway(from.position, to.position);
  };
  const bool avoids_doors = !path.empty() && path.front().position == listener && path.back().position == source &&
                            std::ranges::adjacent_find(path, crosses_door) == path.end();
  if (avoids_doors) add_doorless_route(memory.doorless.emplace(doorless_summary_of(path)));

  DoorEffect effect;
  double most_lost = 0;
  const float shortest_m = std::max(length_of(path) - 2 * doorway_blend_m, straight_m);
  const auto add_routes = [&](const DoorArrival& arrival) {
    const float least_rest_m =
        std::max(glm::distance(faces_.position_of(arrival.face), source), shortest_m - arrival.shortest_m);
    if (weight_of(arrival.shortest_m, least_rest_m) * arrival.sums.open_energy < negligible_share * sum.energy) return;
    const std::optional<PathTree::Way> rest = faces_.way_from(arrival.face, finder_.entry_nodes_of(source), source);
    if (!rest) return;
    const double weight = weight_of(arrival.shortest_m, std::max(rest->length_m, least_rest_m));
    sum.add(arrival.sums, weight);
    if (const double lost = weight * (arrival.sums.open_energy - arrival.sums.energy); lost > most_lost) {
      most_lost = lost;
      effect.door = arrival.most_closed_door;
    }
  };
  DoorArrivals& arrivals = arrivals_from(listener);
  const std::vector<uint32_t> last_faces = faces_.faces_around(source, finder_.entry_nodes_of(source));
  for (size_t number = 0, faces_left = last_faces.size(); faces_left > 0; ++number) {
    const DoorArrival* arrival = arrivals.at(number);
    if (arrival == nullptr) break;
    if (std::ranges::binary_search(last_faces, arrival->face)) {
      add_routes(*arrival);
      --faces_left;
    }
    const double later_weight =
        weight_of_detour(std::max(arrival->shortest_m, shortest_m) - straight_m) / negligible_share;
    if (later_weight * arrival->later_energy < sum.energy &&
        later_weight * arrival->later_open_energy < sum.open_energy)
      break;
  }
  if (!avoids_doors) add_doorless_route(doorless_route(source, listener, negligible_share * sum.energy, memory));
  if (sum.energy <= 0) return {};
  effect.loss_db = std::max(-energy_to_db(sum.energy / sum.open_energy), 0.0F);
  effect.tone = {{energy_to_db(sum.low_energy / sum.energy), 0, energy_to_db(sum.high_energy / sum.energy)}};
  effect.lowpass_hz = std::min(static_cast<float>(sum.lowpass_sum_hz / sum.energy), open_lowpass_hz);

  // Turn the arrival direction by how far the doors shift the routes' mean direction, relative to the routes' spread.
  // The turn is complete once a route with a third of the energy is shut, because the baked arrival may have come along
  // that route.
  const Vec3 open_mean(sum.open_direction / sum.open_energy);
  const Vec3 mean(sum.direction / sum.energy);
  const float spread = std::sqrt(std::max(1 - glm::dot(open_mean, open_mean), 0.0F)) + 0.01F;
  const float turned = std::min(1.5F * glm::distance(mean, open_mean) / spread, 1.0F);
  direction = unit_or(glm::mix(direction, unit_or(mean, direction), turned), direction);
  return effect;
}

std::optional<Route> DoorRoutes::strongest_route(Vec3 source, Vec3 listener) {
  const float straight_m = glm::distance(source, listener);
  Route route{finder_.find(listener, source)};
  const float doorless_m = length_of(route.path);
  double most_energy =
      route.path.empty() ? 0 : weight_of_length(doorless_m) * weight_of_detour(doorless_m - straight_m);
  DoorArrivals& arrivals = arrivals_from(listener);
  std::optional<size_t> last_arrival;
  for (size_t number = 0; arrivals.at(number) != nullptr; ++number) {
    const DoorArrival* arrival = arrivals.at(number);
    if (const std::optional<PathTree::Way> rest =
            faces_.way_from(arrival->face, finder_.entry_nodes_of(source), source)) {
      const double energy = arrival->sums.energy * weight_of_length(rest->length_m) *
                            weight_of_detour(arrival->shortest_m + rest->length_m - straight_m);
      if (energy > most_energy) last_arrival = number;
      most_energy = std::max(most_energy, energy);
    }
    if (arrival->later_energy < negligible_share * most_energy) break;
  }
  if (!last_arrival) return route.path.empty() ? std::nullopt : std::optional(route);

  // The route is built backward from the source, one leg between two doors at a time.
  route = {};
  const auto add_leg_before = [&](Vec3 from, Vec3 to) {
    Bends leg = finder_.find(from, to);
    if (leg.empty()) leg = {Bend{from}, Bend{to}};
    route.path.insert(route.path.begin(), leg.begin(), leg.end());
  };
  Vec3 leg_end = source;
  for (std::optional<size_t> number = last_arrival; number; number = arrivals.at(*number)->strongest_from) {
    const uint32_t face = arrivals.at(*number)->face;
    add_leg_before(faces_.position_of(face), leg_end);
    route.doors.insert(route.doors.begin(), face / 2);
    leg_end = faces_.position_of(face ^ 1U);
  }
  add_leg_before(listener, leg_end);
  return route;
}

DoorEffect DoorRoutes::effect(Vec3 source, Vec3 listener, const Bends& path, Vec3& direction, PathMemory& memory) {
  const Sides sources = sides_of(source);
  const Sides listeners = sides_of(listener);
  // Pair the sides so that a source and a listener that pass through a door together stay on the same side of it.
  const float both_first = std::min(sources.first_share, listeners.first_share);
  const std::array shares{both_first, listeners.first_share - both_first, sources.first_share - both_first,
                          1 - std::max(sources.first_share, listeners.first_share)};
  DoorEffect blend;
  Vec3 directions(0);
  for (size_t pair = 0; pair < shares.size(); ++pair) {
    if (shares[pair] <= 0) continue;
    Vec3 turned = direction;
    const DoorEffect part =
        effect_between_points(sources.points[pair % 2], listeners.points[pair / 2], path, turned, memory);
    if (shares[pair] * part.loss_db > blend.loss_db) blend.door = part.door;
    blend.loss_db += shares[pair] * part.loss_db;
    for (const Band band : band_names.all()) blend.tone[band] += shares[pair] * part.tone[band];
    blend.lowpass_hz *= std::pow(part.lowpass_hz / open_lowpass_hz, shares[pair]);
    directions += shares[pair] * turned;
  }
  direction = unit_or(directions, direction);
  return blend;
}

}  // namespace earshot
