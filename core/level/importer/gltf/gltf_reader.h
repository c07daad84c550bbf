#pragma once

#include "core/level/mesh_file.h"

namespace earshot {

/// Reads a glTF 2 or GLB file. Assimp is not used, because it misreads quantized vertices and drops instances.
MeshFile read_gltf(std::string_view bytes, const std::filesystem::path& file, SourceFiles& sources);

}  // namespace earshot
