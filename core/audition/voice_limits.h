#pragma once

#include <span>

#include "core/base/space.h"
#include "core/project/mixing.h"

namespace earshot {

/// Why a voice is heard, or is not.
enum class VoiceVerdict : uint8_t {
  admitted,
  no_sound,
  bus_silent,
  inaudible,
  cue_limit,
  radius_limit,
  voice_limit,
  stream_limit,
  lane_limit
};

/// What the limits need to know of one voice.
struct Contender {
  std::string_view cue_name;  ///< Those of one name count against each other. Empty for none.
  const Cue* cue = nullptr;
  Vec3 position{0};
  float level_db = 0;  ///< Dry and wet together, after its bus.
  bool has_sound = true;
  bool bus_is_silent = false;
  bool is_playing = false;
  bool has_begun = true;  ///< Until it has, it takes no place of its cue's from another.
  bool loop = false;
  int streams = 0;
};

/// Voices are admitted by priority, then by level, and of two alike the later. A loop that is playing counts 3 dB
/// more, so that two do not keep changing places.
std::vector<VoiceVerdict> judge_voices(std::span<const Contender> voices, const MixerSettings& settings);

/// "its cue is limited to 3 within 10 m".
std::string reason_for(VoiceVerdict verdict, const Cue& cue, const MixerSettings& settings);

}  // namespace earshot
