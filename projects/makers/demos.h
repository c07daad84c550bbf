// The meshes and the sounds of the demos.

#pragma once

#include <filesystem>
#include <string>

namespace earshot {

/// As OBJ text.
std::string build_church();
std::string build_warehouse();
std::string build_station();

/// Loops of a voice, footsteps, a helicopter and rain, and the editor's clap and spoken line.
void write_church_sounds(const std::filesystem::path& folder);
/// Hits, rolls, slides and strains of wood, metal and concrete.
void write_warehouse_sounds(const std::filesystem::path& folder);
/// Crowds, rain, wind, pigeons and an announcement.
void write_station_sounds(const std::filesystem::path& folder);

}  // namespace earshot
