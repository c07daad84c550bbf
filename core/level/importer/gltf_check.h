#pragma once

#include <filesystem>

namespace earshot {

/// Refuses a glTF or GLB file whose geometry Assimp would misread without a word.
void check_gltf_extensions(const std::filesystem::path& file);

}  // namespace earshot
