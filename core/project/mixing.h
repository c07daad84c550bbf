// A project's mixing data: buses, snapshots, cues and mixer settings.
#pragma once

#include <filesystem>
#include <map>
#include <vector>

#include "core/base/names.h"
#include "core/base/stored.h"
#include "core/runtime/design/planned_buses.h"
#include "core/runtime/design/reverb_set.h"

namespace earshot {

inline constexpr float max_fader_db = 12;

/// Sidechain ducking, which attenuates a bus while another bus is loud.
struct Ducking {
  std::string by;  ///< The name of the bus that triggers the ducking, or empty for no ducking.
  float gain_db = -9;
  float threshold_db = -40;
  float attack_s = 0.1F;
  float release_s = 0.6F;
  UnknownKeys unknown;

  bool operator==(const Ducking&) const = default;
};

struct Bus {
  std::string parent;  ///< The name of the bus that this bus feeds, or empty for the master bus.
  float gain_db = 0;
  bool mute = false;
  Ducking ducking;
  UnknownKeys unknown;

  bool operator==(const Bus&) const = default;
};
using Buses = std::map<std::string, Bus>;

/// Returns whether the bus `name` is `ancestor`, or feeds `ancestor` through its parent buses.
inline bool is_within_bus(const Buses& buses, std::string name, const std::string& ancestor) {
  for (size_t step = 0; step < buses.size() && name != ancestor && buses.contains(name); ++step)
    name = buses.at(name).parent;
  return name == ancestor;
}

/// A set of changes to bus gains that fades in and out with a game state.
struct Snapshot {
  std::string state;
  std::map<std::string, float> gains_db;  ///< The gain changes, keyed by bus name.
  UnknownKeys unknown;

  bool operator==(const Snapshot&) const = default;
};

enum class LayerRole : uint8_t { always, close, far, mechanical, indoor_tail, outdoor_tail };
inline constexpr Names<LayerRole, 6> layer_role_names{
    {"always", "close", "far", "mechanical", "indoor_tail", "outdoor_tail"}};

struct CueLayer {
  LayerRole role = LayerRole::always;
  std::vector<std::filesystem::path> files;  ///< The variations. Each playback picks one file.
  float gain_db = 0;
  UnknownKeys unknown;

  bool operator==(const CueLayer&) const = default;
};

inline constexpr float max_priority = 1000;
inline constexpr int max_voice_count = 1000;
inline constexpr int max_stream_count = 256;

/// A set of sound layers that play together, and the rules for playing them.
struct Cue {
  std::vector<CueLayer> layers;
  float gain_db = 0;
  float random_gain_db = 0;          ///< The largest random change of gain, up or down.
  float random_pitch_semitones = 0;  ///< The largest random change of pitch, up or down.
  float close_m = 10;  ///< The close layers crossfade to the far layers between this distance and `far_m`.
  float far_m = 40;
  float mechanical_m = 8;  ///< Mechanical layers fade out between half this distance and this distance.
  std::string bus;         ///< The name of the output bus, or empty for the master bus.
  float priority = 0;
  int max_playbacks = 0;  ///< The limit on simultaneous playbacks of the cue, or 0 for no limit.
  int max_in_radius = 0;  ///< The limit on simultaneous playbacks within `radius_m`, or 0 for no limit.
  float radius_m = 10;
  bool travel_delay = false;
  UnknownKeys unknown;

  bool operator==(const Cue&) const = default;
};

struct MixerSettings {
  std::string reverb_set{default_reverb_set};
  int max_voices = 256;
  int max_streams = 32;
  float audible_db = -96;    ///< Voices below this level become virtual.
  float ceiling_db = -0.1F;  ///< The ceiling of the limiter.
  UnknownKeys unknown;

  bool operator==(const MixerSettings&) const = default;
};

}  // namespace earshot
