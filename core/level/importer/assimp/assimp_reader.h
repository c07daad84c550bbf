#pragma once

#include "core/level/mesh_file.h"

namespace earshot {

/// Reads an OBJ or Collada file, or one of any other format that Assimp knows. `bytes` is the content of `file`.
MeshFile read_with_assimp(std::string bytes, const std::filesystem::path& file, SourceFiles& sources);

}  // namespace earshot
