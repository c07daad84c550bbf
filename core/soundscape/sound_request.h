#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/base/space.h"
#include "core/base/units.h"

namespace earshot {

/// All three systems step this often, whatever the frame rate, so that a seed gives the same sounds everywhere.
inline constexpr int soundscape_frames_per_s = 60;
inline constexpr float soundscape_frame_s = 1.0F / soundscape_frames_per_s;

struct SoundRequest {
  std::string name;  ///< For the voice list. A loop keeps its voice for as long as its name and cue stay.
  std::string cue;
  std::string category;
  std::optional<Vec3> position;        ///< Nothing for a bed, which plays on the listener.
  std::optional<Vec3> spare_position;  ///< For when `position` is inside something.
  float gain_db = 0;
  float pitch_semitones = 0;
  float spread = 0;
  float lowpass_hz = open_lowpass_hz;

  bool operator==(const SoundRequest&) const = default;
};

struct SoundRequests {
  std::vector<SoundRequest> shots;  ///< To be started now.
  std::vector<SoundRequest> loops;  ///< All that should be playing.

  bool operator==(const SoundRequests&) const = default;
};

}  // namespace earshot
