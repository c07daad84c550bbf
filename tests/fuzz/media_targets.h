// The fuzz targets for meshes, sounds and render data.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace earshot {

/// Reads the bytes as FBX, glTF, OBJ or Collada, by how they start. Assimp's own part is left out, because it is not
/// instrumented, and the importer's process contains its crashes.
void fuzz_mesh(std::string_view bytes, const std::filesystem::path& file);
void fuzz_sound(const std::filesystem::path& file);
/// The bytes are render data without the header and the long table of filters, which the target adds.
void fuzz_render_data(std::string_view bytes, const std::filesystem::path& name);

std::vector<std::string> mesh_inputs();
std::vector<std::string> sound_inputs();
std::vector<std::string> render_data_inputs();

}  // namespace earshot
