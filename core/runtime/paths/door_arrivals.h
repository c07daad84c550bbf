// Follows the routes from a listener through the doors, nearest first, and only as far as it is asked to. A door that
// is too far away to matter therefore costs nothing. A search that a TimeLimit stops can be continued.
#pragma once

#include <memory>

#include "core/runtime/paths/door_faces.h"
#include "core/runtime/paths/route_sums.h"

namespace earshot {

/// The routes from a listener that pass through just one door. They do not depend on how far the doors are open.
class FirstDoors {
 public:
  struct Route {
    uint32_t face = 0;          ///< The face on the door's far side.
    float length_m = infinity;  ///< The length is infinite if there is no such route.
    Vec3 direction{0};
  };

  FirstDoors(DoorFaces& faces, Vec3 listener, const Airways::EntryNodes& entry_nodes);

  [[nodiscard]] Vec3 listener() const { return listener_; }
  /// Returns a lower limit on the length of route `number` and of all later ones, which is infinite past the last.
  float least_m(size_t number);
  const Route& route(size_t number);

 private:
  using Candidate = std::pair<float, uint32_t>;
  const Candidate& candidate(size_t number);

  DoorFaces& faces_;
  Vec3 listener_;
  Airways::EntryNodes entry_nodes_;
  /// A heap of the faces on the listener's side by their distance, followed by the `sorted_count_` nearest in reverse.
  std::vector<Candidate> candidates_;
  size_t sorted_count_ = 0;
  std::vector<Route> routes_;
};

/// The routes from the listener that pass through a door and end at `face`, on the door's far side.
struct DoorArrival {
  uint32_t face = 0;
  float shortest_m = infinity;
  RouteSums sums;
  size_t most_closed_door = 0;  ///< The door that transmits least on the shortest of these routes.
  /// The number of the arrival from which most of the energy comes. There is none if it comes from the listener.
  std::optional<size_t> strongest_from;
  /// About the most energy that any later arrival has in any band, and the same with all doors open.
  double later_energy = 0;
  double later_open_energy = 0;
};

class DoorArrivals {
 public:
  /// `faces` and `transmissions` must outlive this object, and the transmissions must not change.
  DoorArrivals(DoorFaces& faces, std::shared_ptr<FirstDoors> first_doors,
               std::span<const DoorTransmission> transmissions);

  /// Returns the arrivals in the order of their shortest routes, or null past the last. The pointer lasts until the
  /// next call.
  const DoorArrival* at(size_t number) {
    while (number >= arrivals_.size()) {
      if (!add_next_arrival()) return nullptr;
    }
    return &arrivals_[number];
  }

 private:
  static constexpr uint32_t none = UINT32_MAX;

  /// A face that a route has reached, but to which a shorter route may still be found.
  struct Pending {
    uint32_t face = 0;
    float shortest_m = infinity;
    uint32_t most_closed_door = 0;
    uint32_t first_door = none;  ///< The face's route among the FirstDoors.
    uint32_t last_step = none;
    double energy = 0;  ///< This and `open_energy` are upper limits.
    double open_energy = 0;
  };
  /// A link from an arrival to a pending face. The steps to one face form a list.
  struct Step {
    uint32_t from = 0;
    uint32_t previous = none;
    const DoorFaces::Link* link = nullptr;
  };

  Pending& pending_for(uint32_t face);
  /// Takes in every first door that could be nearer than all the pending faces, and returns the nearest pending face.
  Pending* nearest_pending();
  DoorArrival arrival_for(const Pending& pending);
  void offer_steps(std::span<const DoorFaces::Link> links);
  bool add_next_arrival();

  DoorFaces& faces_;
  std::shared_ptr<FirstDoors> first_doors_;
  std::span<const DoorTransmission> transmissions_;
  uint32_t next_first_door_ = 0;
  std::vector<Pending> pending_;
  std::vector<uint32_t> places_;  ///< Each face's place in `pending_`, unless it has none or has arrived.
  std::vector<Step> steps_;
  std::vector<DoorArrival> arrivals_;
};

}  // namespace earshot
