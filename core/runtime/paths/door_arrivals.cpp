#include "core/runtime/paths/door_arrivals.h"

#include <algorithm>

namespace earshot {
namespace {

constexpr uint32_t has_arrived = UINT32_MAX - 1;

double most_kept_by(const DoorTransmission& door) {
  return std::ranges::max(door.energy.values);
}

}  // namespace

FirstDoors::FirstDoors(DoorFaces& faces, Vec3 listener, const Airways::EntryNodes& entry_nodes)
    : faces_(faces), listener_(listener), entry_nodes_(entry_nodes) {
  for (const uint32_t face : faces.faces_around(listener, entry_nodes))
    candidates_.emplace_back(glm::distance(listener, faces.position_of(face)), face);
  std::ranges::make_heap(candidates_, std::greater());
}

const FirstDoors::Candidate& FirstDoors::candidate(size_t number) {
  for (; sorted_count_ <= number; ++sorted_count_)
    std::pop_heap(candidates_.begin(), candidates_.end() - sorted_count_, std::greater());
  return candidates_[candidates_.size() - 1 - number];
}

float FirstDoors::least_m(size_t number) {
  return number < candidates_.size() ? candidate(number).first + DoorFaces::thickness_m : infinity;
}

const FirstDoors::Route& FirstDoors::route(size_t number) {
  while (routes_.size() <= number) {
    const auto [straight_m, face] = candidate(routes_.size());
    const Vec3 position = faces_.position_of(face);
    // The door's own search never changes, so a moving listener needs no searches of its own.
    const std::optional<PathTree::Way> way = faces_.airways().is_clear(listener_, position)
                                                 ? PathTree::Way{straight_m, listener_, position}
                                                 : faces_.way_from(face, entry_nodes_, listener_);
    routes_.push_back(
        way ? Route{face ^ 1U, way->length_m + DoorFaces::thickness_m, unit_or(way->last_turn - listener_, Vec3(0))}
            : Route());
  }
  return routes_[number];
}

DoorArrivals::DoorArrivals(DoorFaces& faces, std::shared_ptr<FirstDoors> first_doors,
                           std::span<const DoorTransmission> transmissions)
    : faces_(faces),
      first_doors_(std::move(first_doors)),
      transmissions_(transmissions),
      places_(faces.count(), none) {}

DoorArrivals::Pending& DoorArrivals::pending_for(uint32_t face) {
  if (places_[face] == none) {
    places_[face] = static_cast<uint32_t>(pending_.size());
    pending_.push_back({face});
  }
  return pending_[places_[face]];
}

DoorArrivals::Pending* DoorArrivals::nearest_pending() {
  const auto nearest = [&] { return std::ranges::min_element(pending_, {}, &Pending::shortest_m); };
  float nearest_m = pending_.empty() ? infinity : nearest()->shortest_m;
  for (; first_doors_->least_m(next_first_door_) < nearest_m; ++next_first_door_) {
    const FirstDoors::Route& route = first_doors_->route(next_first_door_);
    if (route.length_m == infinity || places_[route.face] == has_arrived) continue;
    Pending& pending = pending_for(route.face);
    pending.first_door = next_first_door_;
    const double weight = weight_of_length(route.length_m);
    pending.open_energy += weight;
    pending.energy += weight * most_kept_by(transmissions_[route.face / 2]);
    if (route.length_m > pending.shortest_m) continue;
    pending.shortest_m = route.length_m;
    pending.most_closed_door = route.face / 2;
    nearest_m = std::min(nearest_m, route.length_m);
  }
  return pending_.empty() ? nullptr : &*nearest();
}

DoorArrival DoorArrivals::arrival_for(const Pending& pending) {
  DoorArrival arrival{pending.face, pending.shortest_m, {}, pending.most_closed_door};
  if (pending.first_door != none) {
    const FirstDoors::Route& route = first_doors_->route(pending.first_door);
    arrival.sums.add(RouteSums::toward(route.direction), weight_of_length(route.length_m));
  }
  double strongest_energy = arrival.sums.energy;
  for (uint32_t step = pending.last_step; step != none; step = steps_[step].previous) {
    const DoorArrival& from = arrivals_[steps_[step].from];
    const DoorFaces::Link& link = *steps_[step].link;
    // Routes may only lead away from the listener. A link's weight fades to 0 as it stops gaining distance.
    const double weight =
        std::clamp(2 * (arrival.shortest_m - from.shortest_m) / link.length_m, 0.0F, 1.0F) * link.weight;
    arrival.sums.add(from.sums, weight);
    if (weight * from.sums.energy <= strongest_energy) continue;
    strongest_energy = weight * from.sums.energy;
    arrival.strongest_from = steps_[step].from;
  }
  arrival.sums.pass(transmissions_[pending.face / 2]);
  return arrival;
}

void DoorArrivals::offer_steps(std::span<const DoorFaces::Link> links) {
  const DoorArrival& from = arrivals_.back();
  const double most_energy = std::max({from.sums.low_energy, from.sums.energy, from.sums.high_energy});
  const auto energy_through = [&](uint32_t door) { return transmissions_[door].energy[Band::mid]; };
  for (const DoorFaces::Link& link : links) {
    if (places_[link.face] == has_arrived) continue;
    Pending& to = pending_for(link.face);
    steps_.push_back({static_cast<uint32_t>(arrivals_.size() - 1), to.last_step, &link});
    to.last_step = static_cast<uint32_t>(steps_.size() - 1);
    to.open_energy += link.weight * from.sums.open_energy;
    to.energy += link.weight * most_energy * most_kept_by(transmissions_[link.face / 2]);
    if (from.shortest_m + link.length_m >= to.shortest_m) continue;
    to.shortest_m = from.shortest_m + link.length_m;
    to.most_closed_door =
        std::ranges::min(link.face / 2, static_cast<uint32_t>(from.most_closed_door), {}, energy_through);
  }
}

bool DoorArrivals::add_next_arrival() {
  Pending* nearest = nearest_pending();
  if (nearest == nullptr) return false;
  // A time limit may stop this search, so it comes before anything is changed.
  const std::vector<DoorFaces::Link>& links = faces_.links_from(nearest->face);
  DoorArrival& arrival = arrivals_.emplace_back(arrival_for(*nearest));
  *nearest = pending_.back();
  places_[nearest->face] = places_[arrival.face];
  places_[arrival.face] = has_arrived;
  pending_.pop_back();
  offer_steps(links);

  arrival.later_energy = arrival.later_open_energy = weight_of_length(first_doors_->least_m(next_first_door_));
  for (const Pending& pending : pending_) {
    arrival.later_energy = std::max(arrival.later_energy, pending.energy);
    arrival.later_open_energy = std::max(arrival.later_open_energy, pending.open_energy);
  }
  return true;
}

}  // namespace earshot
