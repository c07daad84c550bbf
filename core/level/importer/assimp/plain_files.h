// Assimp rejects some files that these formats allow, and silently skips some content that it does not expect. These
// functions therefore rewrite a file in the simplest equivalent form before Assimp reads it.
#pragma once

#include "core/level/importer/common/mesh_builder.h"

namespace earshot {

struct PlainObj {
  std::string text;
  std::map<std::string, MaterialLook> looks;  ///< What the material files say, by the material's name.
};

/// Rewrites an OBJ file with only positions, faces and names, and one space between words. Each part is named
/// "object/group".
PlainObj plain_obj(std::string_view text, const std::filesystem::path& folder, SourceFiles& sources,
                   Warnings& warnings);

/// plain_collada() appends this to the name of each hidden node.
inline constexpr std::string_view hidden_node_suffix = "$hidden$";

/// Rewrites a Collada document with plain polygons, with its morphs applied, and without its animation. What Assimp
/// would misread is reported to `builder`.
std::string plain_collada(std::string text, MeshBuilder& builder);

}  // namespace earshot
