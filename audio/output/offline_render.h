#pragma once

#include <functional>

#include "audio/output/mixer_setup.h"
#include "audio/sounds/sound_bank.h"
#include "core/audition/listening.h"
#include "core/level/level.h"
#include "core/live/capture_replay.h"
#include "core/runtime/query/query.h"

namespace earshot {

/// Toggles a game state, from off to on or from on to off, at a given time.
struct StateSwitch {
  std::string state;
  double time_s = 0;
};

struct RenderJob {
  double seconds = 0;
  MixerSetup mixer;
  bool has_limiter = true;
  std::vector<StateSwitch> switches;
  std::shared_ptr<const Level> level;  ///< The level for the soundscape. If it is null, no soundscape is rendered.
  /// If there is a capture, its listener, emitters, doors and game states replace the project's.
  std::shared_ptr<const CaptureReplay> capture;
  double capture_start_s = 0;
};

/// Plays the project's sources from 0 s as `listener` hears them, and hands interleaved frames to `write`.
void render_project(const Project& stored, const Listener& listener, const SoundBank& sounds, Query& query,
                    Listening listening, const RenderJob& job, Warnings& warnings,
                    const std::function<void(std::span<const float>)>& write);

}  // namespace earshot
