#pragma once

#include <filesystem>

namespace earshot {

/// Writes loops of a voice, footsteps, a helicopter and rain, and the editor's clap and spoken line.
void write_church_sounds(const std::filesystem::path& folder);

}  // namespace earshot
