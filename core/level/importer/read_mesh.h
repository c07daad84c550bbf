#pragma once

#include "core/level/mesh_file.h"

namespace earshot {

/// Reads a mesh file of any supported format. An error gives only the cause, without the file's name.
MeshFile read_mesh_file(const std::filesystem::path& file, SourceFiles& sources);

}  // namespace earshot
