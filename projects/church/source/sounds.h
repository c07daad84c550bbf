#pragma once

#include <filesystem>

namespace earshot {

/// Writes four loops: a voice, footsteps, a helicopter and rain.
void write_church_sounds(const std::filesystem::path& folder);

}  // namespace earshot
