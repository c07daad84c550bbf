#include "core/rooms/opening_shares.h"
#include <utility>

namespace earshot {
namespace {

constexpr size_t most_tried_openings = 48;

/// Returns the upright openings through which the straight detour is shortest.
std::vector<size_t> openings_on_the_way(const RoomMap& map, Vec3 source, Vec3 listener) {
  std::vector<size_t> numbers;
  for (size_t number = 0; number < map.openings.size(); ++number) {
    if (!map.openings[number].is_horizontal) numbers.push_back(number);
  }
  std::ranges::stable_sort(numbers, {}, [&](size_t number) {
    const Vec3 center = map.openings[number].frame.center;
    return glm::distance(source, center) + glm::distance(center, listener);
  });
  numbers.resize(std::min(numbers.size(), most_tried_openings));
  return numbers;
}

}  // namespace

std::optional<size_t> door_in(const Opening& opening, std::span<const Door> doors) {
  constexpr float thickest_wall_m = 1.5F;
  const auto found = std::ranges::find_if(doors, [&](const Door& door) {
    return !opening.is_horizontal && opening.frame.as_box(thickest_wall_m).contains(door.doorway.center);
  });
  return found != doors.end() ? std::optional<size_t>(found - doors.begin()) : std::nullopt;
}

std::vector<float> opening_shares(const RoomMap& map, const Bake& bake, const Listening& listening, Vec3 source,
                                  Vec3 listener) {
  // Each opening is given a door that stands open, unless it has one already. The doors are then sealed in turn.
  std::vector<Door> doors = listening.design->doors();
  std::vector<float> openness(doors.size());
  for (size_t door = 0; door < doors.size(); ++door) openness[door] = listening.heard_openness(door);
  std::map<size_t, size_t> doors_by_opening;
  for (const size_t number : openings_on_the_way(map, source, listener)) {
    doors_by_opening[number] = door_in(map.openings[number], listening.design->doors()).value_or(doors.size());
    if (doors_by_opening[number] < doors.size()) continue;
    doors.push_back({.doorway = map.openings[number].frame});
    openness.push_back(1);
  }
  Query query(bake);
  const SourceStencil from = source_stencil(bake, source);
  const ListenerStencil to = listener_stencil(bake, listener);
  const auto loss_db = [&] {
    query.set_doors(doors, openness);
    return query.answer_with_doors(from, to).doors.loss_db;
  };
  const float usual_db = loss_db();
  std::vector<float> shares(map.openings.size());
  for (const auto& [number, door] : doors_by_opening) {
    const Door own = std::exchange(doors[door], {.doorway = doors[door].doorway, .closed_db = -150});
    const float own_openness = std::exchange(openness[door], 0);
    shares[number] = std::max(1 - db_to_energy(usual_db - loss_db()), 0.0F);
    doors[door] = own;
    openness[door] = own_openness;
  }
  return shares;
}

}  // namespace earshot
