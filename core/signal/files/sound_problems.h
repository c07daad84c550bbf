#pragma once

#include "core/base/error.h"

namespace earshot {

/// A file with more channels than this is mixed down to mono, unless it is ambisonic.
inline constexpr size_t max_clip_channels = 8;

/// Returns a warning for each way in which the file will not sound as its author meant. Reads only a few seconds of a
/// long file. Throws if the file cannot be read at all.
Warnings find_sound_problems(const std::filesystem::path& file);

}  // namespace earshot
