#pragma once

#include <map>

#include "audio/voice.h"
#include "core/base/error.h"
#include "core/project/project.h"

namespace earshot {

/// Clips by file. A file that cannot be read has a null clip.
using SoundBank = std::map<std::filesystem::path, ClipPointer>;

/// Loads those of the project's sounds that are not in `bank` yet, with one warning for each that fails.
void load_sounds(const Project& project, SoundBank& bank, Warnings& warnings);

}  // namespace earshot
