#pragma once

#include "core/runtime/acoustics.h"

namespace earshot {

inline constexpr float open_lowpass_hz = 20'000;
inline constexpr float open_highpass_hz = 20;

/// What the mixer is asked to play. Gains include distance, and are relative to the sound at 1 m in free field.
struct Mix {
  float dry_db = silence_db;
  float wet_db = silence_db;  ///< The energy of the reverb's first 200 ms.
  float decay_s = 0;
  float lowpass_hz = open_lowpass_hz;  ///< On the dry sound.
  float highpass_hz = open_highpass_hz;
  float outdoorness = 0;
};

enum class Category : uint8_t {
  shipped_default,  ///< The physics, and a low-pass that closes as the first arrival loses its high band.
  physical,         ///< The physics alone.
};

inline constexpr Names<Category, 2> category_names{{"default", "physical"}};

Mix design_mix(const Answer& answer, Category category);

}  // namespace earshot
