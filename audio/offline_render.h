#pragma once

#include <functional>

#include "audio/sound_bank.h"
#include "core/audition/listening.h"
#include "core/runtime/query.h"

namespace earshot {

enum class RenderPart : uint8_t { dry, wet, both };

/// Plays the project's sources from 0 s as `listener` hears them, and hands interleaved stereo to `write`.
void render_project(const Project& project, const Listener& listener, const SoundBank& sounds, Query& query,
                    const Listening& listening, double seconds, RenderPart part,
                    const std::function<void(std::span<const float>)>& write);

}  // namespace earshot
