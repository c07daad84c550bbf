#pragma once

#include "core/level/mesh_file.h"

namespace earshot {

/// Errors give only the cause: the parent process adds the file's name.
MeshFile read_with_assimp(const std::filesystem::path& file);

}  // namespace earshot
