#pragma once

#include <span>

#include "core/base/space.h"
#include "core/signal/files/sound_header.h"

namespace earshot {

/// Returns what a virtual microphone picks up from the first order of interleaved ambisonic samples. `pattern` points
/// where the microphone does, in a space in which the recording's front is -Z. Its length is 1 for a cardioid, and
/// greater for a narrower pattern.
std::vector<float> virtual_microphone(std::span<const float> samples, const SoundHeader& header, Vec3 pattern);

}  // namespace earshot
