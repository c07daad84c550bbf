#pragma once

#include "core/level/mesh_file.h"

namespace earshot {

/// Reads a binary or text FBX file. Assimp is not used, because it gives every instance the first one's materials, and
/// does not pass on display layers or groups of levels of detail.
MeshFile read_fbx(std::string_view bytes);

}  // namespace earshot
