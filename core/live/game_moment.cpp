#include "core/live/game_moment.h"

#include <fmt/format.h>

#include "core/audition/pose_source.h"

namespace earshot {
namespace {

Vec3 point_in(const FrameLevel& level, Vec3 point) {
  return glm::clamp(level.place.to_own(point), -max_coordinate_m, max_coordinate_m);
}

GameSource game_source_of(const FrameEmitter& emitter, const FrameLevel& level) {
  const EmitterInput& input = emitter.input;
  const EmitterTraits& traits = *input.traits;
  GameSource made{{.name = traits.name.empty() ? fmt::format("emitter {}", input.handle >> 32) : traits.name,
                   .position = point_in(level, input.position),
                   .category = traits.category,
                   .gain_db = input.gain_db,
                   .lowpass_hz = traits.lowpass_hz > 0 ? traits.lowpass_hz : open_lowpass_hz,
                   .highpass_hz = std::max(traits.highpass_hz, open_highpass_hz),
                   .id = fmt::format("game-{:016x}", input.handle)},
                  unit_or(input.forward * level.place.axes, facing(0)),
                  emitter.dry_db,
                  emitter.wet_db,
                  emitter.age_s};
  if (traits.cone_outer_deg > 0) {
    made.source.cone = Cone{0,
                            0,
                            traits.cone_inner_deg,
                            traits.cone_outer_deg,
                            traits.cone_outer_db,
                            std::max(traits.cone_outer_lowpass_hz, 1.0F)};
    point_along(made.forward, *made.source.cone);
  }
  return made;
}

const ObjectId& id_of(const GameSource& one) {
  return one.source.id;
}

}  // namespace

GameMoment GameMoment::of(const GameFrame& frame, uint64_t geometry_hash) {
  GameMoment moment{.update_ms = frame.update_ms, .cache_bytes = frame.cache_bytes};
  const auto same = std::ranges::find(frame.levels, geometry_hash, &FrameLevel::geometry_hash);
  if (!frame.levels.empty()) moment.level = same != frame.levels.end() ? *same : frame.levels.front();
  // The yaw comes from the right ear, so that it holds for a head that looks straight down.
  const glm::mat3& head = frame.listener.axes;
  const Vec3 right = head[0] * moment.level.place.axes;
  moment.listener = {point_in(moment.level, frame.listener.position), yaw_of(glm::cross(world_up, right))};
  for (const FrameEmitter& emitter : frame.emitters) moment.sources.push_back(game_source_of(emitter, moment.level));
  std::ranges::sort(moment.sources, {}, id_of);
  const auto repeated = std::ranges::unique(moment.sources, {}, id_of);
  moment.sources.erase(repeated.begin(), repeated.end());
  return moment;
}

const GameSource* GameMoment::find(const ObjectId& id) const {
  const auto found = std::ranges::lower_bound(sources, id, {}, id_of);
  return found != sources.end() && found->source.id == id ? &*found : nullptr;
}

bool GameMoment::has_same_cast(const GameMoment& other) const {
  const auto traits_of = [](const GameSource& one) {
    const Source& source = one.source;
    const Cone cone = source.cone.value_or(Cone{.outer_deg = 0});
    return std::tuple(std::tie(source.id, source.name, source.category), source.lowpass_hz, source.highpass_hz,
                      cone.inner_deg, cone.outer_deg, cone.outer_db, cone.outer_lowpass_hz);
  };
  return std::ranges::equal(sources, other.sources, {}, traits_of, traits_of);
}

std::vector<std::optional<float>> GameMoment::door_settings(const std::vector<Door>& doors) const {
  std::vector<std::optional<float>> settings(doors.size());
  for (const FrameLevel::DoorSetting& setting : level.doors) {
    const auto door = std::ranges::find_if(
        doors, [&](const Door& one) { return one.id == setting.door || one.name == setting.door; });
    if (door != doors.end()) settings[door - doors.begin()] = setting.open;
  }
  return settings;
}

Listening GameMoment::applied_to(Listening listening) const {
  const Design& design = *listening.design;
  listening.state_levels.assign(design.states().size(), 0);
  for (const FrameLevel::StateSetting& state : level.states) {
    if (const std::optional<size_t> number = design.find_state(state.name))
      listening.state_levels[*number] = state.level;
  }
  listening.door_animator.follow_game(door_settings(design.doors()), design.doors());
  return listening.at_time(0);
}

std::vector<std::string> GameMoment::states_on() const {
  std::vector<std::string> names;
  for (const FrameLevel::StateSetting& state : level.states) {
    if (state.is_on) names.push_back(state.name);
  }
  return names;
}

}  // namespace earshot
