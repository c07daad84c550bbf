#include <numbers>

#include "core/rooms/room_acoustics.h"

namespace earshot {
namespace {

constexpr size_t listeners_per_room = 5;
constexpr size_t sources_per_listener = 3;
constexpr float nearest_source_m = 1.5F;
constexpr float furthest_source_m = 15;

struct RoomPair {
  Answer answer;
  Mix designed;
};

/// Returns at most `count` of the points, evenly spread over the list.
std::vector<Vec3> spread_over(std::span<const Vec3> points, size_t count) {
  std::vector<Vec3> chosen(std::min(count, points.size()));
  for (size_t place = 0; place < chosen.size(); ++place)
    chosen[place] = points[(2 * place + 1) * points.size() / (2 * chosen.size())];
  return chosen;
}

/// Returns places for sources that the listener can see. In a room too small for any, the source is below the listener.
std::vector<Vec3> sources_for(Vec3 listener, std::span<const Vec3> places, const Geometry& geometry) {
  std::vector<Vec3> seen;
  for (const Vec3 place : places) {
    const float away_m = glm::distance(place, listener);
    if (away_m >= nearest_source_m && away_m <= furthest_source_m && geometry.is_clear(listener, place))
      seen.push_back(place);
  }
  return seen.empty() ? std::vector{listener - 0.8F * world_up} : spread_over(seen, sources_per_listener);
}

RoomAcoustics median_of(std::span<const RoomPair> pairs) {
  const auto median = [&](const auto& value_of) {
    std::vector<float> values(pairs.size());
    std::ranges::transform(pairs, values.begin(), value_of);
    std::ranges::sort(values);
    return (values[values.size() / 2] + values[(values.size() - 1) / 2]) / 2;
  };
  RoomAcoustics room{
      .clarity_db = median([](const RoomPair& pair) { return clarity_db_of(physical_mix(pair.answer)); }),
      .outdoorness = median([](const RoomPair& pair) { return pair.answer.acoustics.outdoorness; })};
  for (float Mix::*const member :
       {&Mix::wet_db, &Mix::decay_s, &Mix::early_decay_s, &Mix::predelay_s, &Mix::outdoorness})
    room.designed.*member = median([&](const RoomPair& pair) { return pair.designed.*member; });
  for (const Band band : band_names.all()) {
    room.decay_s[band] = median([&](const RoomPair& pair) { return pair.answer.acoustics.in_band(band).late_decay_s; });
    const float designed_s = median([&](const RoomPair& pair) { return pair.designed.decays_s()[band]; });
    room.designed.decay_ratios[band] = room.designed.decay_s > 0 ? designed_s / room.designed.decay_s : 1;
  }
  room.designed.set_shares = {};
  for (const RoomPair& pair : pairs) {
    for (size_t set = 0; set < max_reverb_sets; ++set)
      room.designed.set_shares.at(set) += pair.designed.set_shares.at(set) / static_cast<float>(pairs.size());
  }
  return room;
}

}  // namespace

float clarity_db_of(const Mix& mix) {
  const auto rate_of = [](float decay_s) { return 6 * std::numbers::ln10 / std::max(decay_s, 0.01F); };
  const double early_rate = rate_of(mix.early_decay_s);
  const auto left_at = [&](double time_s) { return std::exp(-early_rate * time_s); };
  // The wet level is the energy of the first 200 ms.
  const double whole = db_to_energy(mix.wet_db) / (1 - left_at(0.2));
  const double early = db_to_energy(mix.dry_db) + whole * (1 - left_at(0.05));
  const double late = whole * (left_at(0.05) - left_at(0.2) + left_at(0.2) * early_rate / rate_of(mix.decay_s));
  constexpr double highest_ratio = 1e4;
  return energy_to_db(late * highest_ratio > early ? early / late : highest_ratio);
}

std::vector<std::optional<RoomAcoustics>> measure_rooms(const RoomMap& map, const Bake& bake,
                                                        const Listening& listening) {
  std::vector<std::vector<Vec3>> places(map.rooms.size());
  std::vector<std::vector<Vec3>> baked(map.rooms.size());
  for (size_t probe = 0; probe < bake.probes.size(); ++probe) {
    const Vec3 position = bake.layout->positions()[probe];
    const uint32_t room = map.room_at(position);
    if (room == no_room) continue;
    places[room].push_back(position);
    if (bake.probes[probe]) baked[room].push_back(position);
  }
  Query query(bake);
  std::vector<std::optional<RoomAcoustics>> measured(map.rooms.size());
  for (uint32_t room = 0; room < map.rooms.size(); ++room) {
    // A closet with no probe of its own is heard through its neighbour's probes.
    if (places[room].empty() && room != open_air) baked[room].push_back(map.rooms[room].center);
    std::vector<RoomPair> pairs;
    for (const Vec3 listener : spread_over(baked[room], listeners_per_room)) {
      for (const Vec3 source : sources_for(listener, places[room], *bake.geometry)) {
        const Answer answer = query.baked_answer(source, listener);
        if (answer.status == Status::ok) pairs.push_back({answer, listening.mix(answer, {source, listener})});
      }
    }
    if (!pairs.empty()) measured[room] = median_of(pairs);
  }
  return measured;
}

}  // namespace earshot
