#pragma once

#include <random>

#include "core/bake/layout/probe_placement.h"
#include "core/level/fitting/door_fit.h"
#include "core/runtime/query/stencil.h"
#include "core/signal/noise.h"
#include "tests/bench/timing.h"

namespace earshot {

inline constexpr float frame_s = 1.0F / 60;
inline constexpr float running_m_s = 4;

/// A character that runs over the floors with its position at ear height, and turns when it is blocked.
struct Runner {
  Vec3 position{0};
  float yaw_deg = 0;

  void run(const Geometry& geometry, Noise& noise) {
    const Vec3 next = position + running_m_s * frame_s * facing(yaw_deg);
    const auto floor = geometry.first_hit(next, next - 2.0F * world_up);
    if (floor && next.y - floor->position.y > 1.2F && geometry.is_clear(position, next + 0.3F * facing(yaw_deg))) {
      position = {next.x, next.y + std::clamp(floor->position.y + head_height_m - next.y, -0.04F, 0.04F), next.z};
    } else {
      yaw_deg = noise.between(0, 360);
    }
  }
};

inline std::vector<Door> doors_among(const Geometry& geometry, std::span<const Vec3> places, size_t count) {
  std::vector<Door> doors;
  for (const Vec3 place : places) {
    const std::optional<Doorway> doorway = doors.size() < count ? doorway_near(geometry, place) : std::nullopt;
    if (!doorway || doorway->size.x < 0.8F || doorway->size.y < 1.8F) continue;
    const auto is_beside = [&](const Door& other) { return glm::distance(other.doorway.center, doorway->center) < 2; };
    if (std::ranges::none_of(doors, is_beside))
      doors.push_back({.name = std::to_string(doors.size()), .doorway = *doorway});
  }
  return doors;
}

/// Returns how far a swinging door is open in a frame.
inline float swing_of(size_t door, size_t frame) {
  return 0.5F + 0.5F * std::sin(static_cast<float>(door) + frame_s * static_cast<float>(frame));
}

/// The large level with 20 doors, and 20 s of a listener and sources that run through it.
struct RunningLevel {
  explicit RunningLevel(size_t sources) {
    bake = empty_bake(scene, place_probes(*scene.level, project));
    std::vector<Vec3> places = bake.layout->positions();
    std::ranges::shuffle(places, std::mt19937(1));
    doors = doors_among(*bake.geometry, places, 20);

    Noise noise(1);
    std::vector<Runner> runners;
    while (runners.size() <= sources) runners.push_back({places.at(runners.size()), noise.between(0, 360)});
    runners.front().position = project.listeners[0].position;
    while (frames.size() < 1200) {
      for (Runner& runner : runners) runner.run(*bake.geometry, noise);
      frames.push_back(runners);
    }
  }

  /// Makes the runner who gets furthest from its start the listener, which then keeps meeting new probes and paths.
  void listen_as_widest_runner() {
    const auto reach_m = [&](size_t runner) {
      return glm::distance(frames.front()[runner].position, frames.back()[runner].position);
    };
    size_t widest = 0;
    for (size_t runner = 0; runner < frames[0].size(); ++runner)
      widest = reach_m(runner) > reach_m(widest) ? runner : widest;
    for (std::vector<Runner>& runners : frames) std::swap(runners[0], runners[widest]);
  }

  void bake_listeners_probes() {
    for (const std::vector<Runner>& runners : frames) {
      for (const auto& [probe, weight] : listener_stencil(bake, runners.front().position).probes) {
        if (!bake.probes[probe])
          bake.probes[probe] = simulate_probe(scene, bake.layout->positions()[probe], Quality::draft);
      }
    }
  }

  Project project = large_project();
  Scene scene = scene_of(import_level(project), project);
  Bake bake;
  std::vector<Door> doors;
  std::vector<std::vector<Runner>> frames;  ///< The listener is the first runner of each frame.
};

}  // namespace earshot
