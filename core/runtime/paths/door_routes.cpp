#include "core/runtime/paths/door_routes.h"

#include "core/runtime/time_limit.h"

#include <algorithm>
#include <numeric>

namespace earshot {
namespace {

constexpr float face_offset_m = 0.15F;
/// A door's effect fades in over this distance on either side of it, so that walking through causes no jump.
constexpr float doorway_blend_m = 0.3F;
/// A route is skipped if it would add less than this share of the energy summed so far.
constexpr double negligible_share = 0.02;
/// Beyond this distance from a door, the straight-line distance is used instead of searching for a path.
constexpr float searched_m = 80;

/// Returns a route's energy weight for its length: a loss of 1 dB for each metre.
double weight_of_length(float length_m) {
  return std::exp(-0.230259 * length_m);
}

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

/// The positions at which a source or a listener is evaluated. Inside a doorway there is a point on either side, and
/// `first_share` is the first point's weight. Elsewhere both points are the position itself.
struct Sides {
  std::array<Vec3, 2> points;
  float first_share = 1;
};

Sides sides_of(Vec3 point, std::span<const Doorway> doorways, std::span<const Box> blend_bounds) {
  for (size_t door = 0; door < doorways.size(); ++door) {
    if (!blend_bounds[door].contains(point) || !doorways[door].as_box(2 * doorway_blend_m).contains(point)) continue;
    const Vec3 normal = -facing(doorways[door].yaw_deg);
    const float depth_m = doorways[door].to_own(point).z;
    return {{point + (doorway_blend_m - depth_m) * normal, point - (doorway_blend_m + depth_m) * normal},
            0.5F + depth_m / (2 * doorway_blend_m)};
  }
  return {{point, point}};
}

}  // namespace

DoorRoutes::DoorTransmission DoorRoutes::DoorTransmission::of(const Door& door, float openness) {
  const float shut = 1 - openness;
  DoorTransmission transmission;
  for (const Band band : band_names.all()) {
    const float gain_db = door.loss_bands_db ? -(*door.loss_bands_db)[band] : door.closed_db;
    transmission.energy[band] = std::pow(10.0F, shut * gain_db / 10);
  }
  if (!door.loss_bands_db) transmission.lowpass_hz *= std::pow(door.closed_lowpass_hz / open_lowpass_hz, shut);
  return transmission;
}

DoorRoutes::RouteSums DoorRoutes::RouteSums::toward(Vec3 direction) {
  return {1, 1, 1, 1, open_lowpass_hz, direction, direction};
}

void DoorRoutes::RouteSums::add(const RouteSums& other, double weight) {
  open_energy += weight * other.open_energy;
  energy += weight * other.energy;
  low_energy += weight * other.low_energy;
  high_energy += weight * other.high_energy;
  lowpass_sum_hz += weight * other.lowpass_sum_hz;
  open_direction += weight * other.open_direction;
  direction += weight * other.direction;
}

void DoorRoutes::RouteSums::pass(const DoorTransmission& door) {
  const double kept = door.energy[Band::mid];
  lowpass_sum_hz = kept * std::min(lowpass_sum_hz, energy * door.lowpass_hz);
  energy *= kept;
  low_energy *= door.energy[Band::low];
  high_energy *= door.energy[Band::high];
  direction *= kept;
}

DoorRoutes::DoorRoutes(PathFinder& open, std::vector<Doorway> doorways)
    : doorways_(std::move(doorways)), finder_(open, doorways_), transmissions_(doorways_.size()) {
  for (const Doorway& doorway : doorways_) {
    blend_bounds_.push_back(doorway.as_box(2 * doorway_blend_m).bounds());
    for (const float offset_m : {-face_offset_m, face_offset_m}) {
      const Vec3 position = doorway.center + offset_m * facing(doorway.yaw_deg);
      faces_.push_back({position, finder_.airways().entry_nodes_of(position)});
    }
  }
}

void DoorRoutes::set_transmissions(std::span<const DoorTransmission> transmissions) {
  if (std::ranges::equal(transmissions, transmissions_)) return;
  transmissions_.assign(transmissions.begin(), transmissions.end());
  cached_arrivals_.clear();
}

std::optional<PathTree::Way> DoorRoutes::way_from(Face& face, const Airways::EntryNodes& entry_nodes, Vec3 to) {
  const Airways& airways = finder_.airways();
  const PathTree::Way straight{glm::distance(face.position, to), to, face.position};
  PathTree::Way shortest{infinity};
  for (const uint32_t node : entry_nodes) {
    const auto is_joined = [&](uint32_t own) { return airways.region_of(own) == airways.region_of(node); };
    if (std::ranges::none_of(face.entry_nodes, is_joined)) continue;
    if (straight.length_m > searched_m) return straight;
    if (!face.tree)
      face.tree.emplace(airways, face.position, std::span(face.entry_nodes.begin(), face.entry_nodes.count));
    if (const PathTree::Way way = face.tree->way(face.position, node, to); way.length_m < shortest.length_m)
      shortest = way;
  }
  // A lobby between two doors may be too small to hold a node.
  constexpr float lobby_m = 5;
  if (shortest.length_m > straight.length_m && straight.length_m < lobby_m && airways.is_clear(face.position, to))
    return straight;
  return shortest.length_m < infinity ? std::optional(shortest) : std::nullopt;
}

const std::vector<DoorRoutes::FaceLink>& DoorRoutes::links_from(size_t face) {
  std::optional<std::vector<FaceLink>>& known = faces_[face].links;
  if (known) return *known;
  std::vector<FaceLink> links;
  for (size_t other = 0; other < faces_.size(); ++other) {
    if (other / 2 == face / 2) continue;
    if (const auto way = way_from(faces_[face], faces_[other].entry_nodes, faces_[other].position)) {
      links.push_back({other ^ 1U, way->length_m + 2 * face_offset_m});
    }
  }
  return known.emplace(std::move(links));
}

void DoorRoutes::prepare() {
  for (size_t face = 0; face < faces_.size(); ++face) links_from(face);
}

std::vector<DoorRoutes::Arrival> DoorRoutes::first_arrivals(Vec3 listener) {
  std::vector<Arrival> arrivals(faces_.size());
  const Airways::EntryNodes entry_nodes = finder_.entry_nodes_of(listener);
  for (size_t face = 0; face < faces_.size(); ++face) {
    Arrival& arrival = arrivals[face];
    arrival = {.face = face, .most_closed_door = face / 2};
    // The door's own search never changes, so a moving listener needs no searches of its own.
    Face& near_side = faces_[face ^ 1U];
    const std::optional<PathTree::Way> way =
        finder_.airways().is_clear(listener, near_side.position)
            ? PathTree::Way{glm::distance(listener, near_side.position), listener, near_side.position}
            : way_from(near_side, entry_nodes, listener);
    if (!way) continue;
    arrival.shortest_m = way->length_m + 2 * face_offset_m;
    arrival.sums.add(RouteSums::toward(unit_or(way->last_turn - listener, Vec3(0))),
                     weight_of_length(arrival.shortest_m));
    arrival.strongest_energy = arrival.sums.energy;
  }
  return arrivals;
}

std::vector<DoorRoutes::Arrival> DoorRoutes::all_arrivals(std::vector<Arrival> arrivals) {
  std::vector<size_t> waiting(arrivals.size());
  std::iota(waiting.begin(), waiting.end(), 0);
  std::vector<size_t> order;
  while (!waiting.empty()) {
    const auto nearest = std::ranges::min_element(waiting, {}, [&](size_t face) { return arrivals[face].shortest_m; });
    const Arrival& from = arrivals[*nearest];
    if (from.shortest_m == infinity) break;
    order.push_back(from.face);
    waiting.erase(nearest);
    for (const auto& [face, length_m] : links_from(from.face)) {
      Arrival& to = arrivals[face];
      if (from.shortest_m + length_m >= to.shortest_m) continue;
      to.shortest_m = from.shortest_m + length_m;
      to.most_closed_door = std::min(face / 2, from.most_closed_door, [&](size_t one, size_t other) {
        return transmissions_[one].energy[Band::mid] < transmissions_[other].energy[Band::mid];
      });
    }
  }

  std::vector<Arrival> reached;
  reached.reserve(order.size());
  for (const size_t next : order) {
    Arrival& from = arrivals[next];
    from.sums.pass(transmissions_[next / 2]);
    reached.push_back(from);
    for (const auto& [face, length_m] : links_from(next)) {
      // Routes may only lead away from the listener. A link's weight fades to 0 as it stops gaining distance.
      const float progress = std::min(2 * (arrivals[face].shortest_m - from.shortest_m) / length_m, 1.0F);
      if (progress <= 0) continue;
      Arrival& to = arrivals[face];
      const double weight = progress * weight_of_length(length_m);
      to.sums.add(from.sums, weight);
      if (weight * from.sums.energy <= to.strongest_energy) continue;
      to.strongest_energy = weight * from.sums.energy;
      to.strongest_from = next;
    }
  }
  return reached;
}

const std::vector<DoorRoutes::Arrival>& DoorRoutes::arrivals_from(Vec3 listener) {
  const bool is_exact_wanted = TimeLimit::effort() == QueryEffort::exact;
  auto kept = std::ranges::find_if(cached_arrivals_, [&](const CachedArrivals& cached) {
    return cached.listener == listener && (cached.is_exact || !is_exact_wanted);
  });
  if (kept == cached_arrivals_.end()) {
    const float reach_m = is_exact_wanted ? 0 : doorway_blend_m;
    std::optional<CachedArrivals>& recent = recent_first_arrivals_;
    if (recent && (glm::distance(recent->listener, listener) > reach_m ||
                   finder_.airways().crosses_doorway(recent->listener, listener)))
      recent.reset();
    const CachedArrivals& first = recent ? *recent : recent.emplace(CachedArrivals{listener, first_arrivals(listener)});
    TimeLimit::stop_if_out_of_time();
    CachedArrivals fresh{listener, all_arrivals(first.arrivals), first.listener == listener};
    if (cached_arrivals_.size() == 2) cached_arrivals_.erase(cached_arrivals_.begin());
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
  for (const Arrival& arrival : arrivals_from(listener)) {
    Face& face = faces_[arrival.face];
    const float least_rest_m = std::max(glm::distance(face.position, source), shortest_m - arrival.shortest_m);
    if (weight_of(arrival.shortest_m, least_rest_m) * arrival.sums.open_energy < negligible_share * sum.energy)
      continue;
    const std::optional<PathTree::Way> rest = way_from(face, finder_.entry_nodes_of(source), source);
    if (!rest) continue;
    const double weight = weight_of(arrival.shortest_m, std::max(rest->length_m, least_rest_m));
    sum.add(arrival.sums, weight);
    if (const double lost = weight * (arrival.sums.open_energy - arrival.sums.energy); lost > most_lost) {
      most_lost = lost;
      effect.door = arrival.most_closed_door;
    }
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
  const std::vector<Arrival>& arrivals = arrivals_from(listener);
  std::optional<size_t> last_face;
  for (const Arrival& arrival : arrivals) {
    const std::optional<PathTree::Way> rest = way_from(faces_[arrival.face], finder_.entry_nodes_of(source), source);
    if (!rest) continue;
    const double energy = arrival.sums.energy * weight_of_length(rest->length_m) *
                          weight_of_detour(arrival.shortest_m + rest->length_m - straight_m);
    if (energy <= most_energy) continue;
    most_energy = energy;
    last_face = arrival.face;
  }
  if (!last_face) return route.path.empty() ? std::nullopt : std::optional(route);

  // The route is built backward from the source, one leg between two doors at a time.
  route = {};
  const auto add_leg_before = [&](Vec3 from, Vec3 to) {
    Bends leg = finder_.find(from, to);
    if (leg.empty()) leg = {Bend{from}, Bend{to}};
    route.path.insert(route.path.begin(), leg.begin(), leg.end());
  };
  Vec3 leg_end = source;
  for (std::optional<size_t> face = last_face; face;
       face = std::ranges::find(arrivals, *face, &Arrival::face)->strongest_from) {
    add_leg_before(faces_[*face].position, leg_end);
    route.doors.insert(route.doors.begin(), *face / 2);
    leg_end = faces_[*face ^ 1U].position;
  }
  add_leg_before(listener, leg_end);
  return route;
}

DoorEffect DoorRoutes::effect(Vec3 source, Vec3 listener, const Bends& path, Vec3& direction, PathMemory& memory) {
  const Sides sources = sides_of(source, doorways_, blend_bounds_);
  const Sides listeners = sides_of(listener, doorways_, blend_bounds_);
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
