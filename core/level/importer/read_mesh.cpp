#include "core/level/importer/read_mesh.h"

#include "core/base/limits.h"
#include "core/level/importer/assimp/assimp_reader.h"
#include "core/level/importer/fbx/fbx_reader.h"
#include "core/level/importer/gltf/gltf_reader.h"

namespace earshot {

MeshFile read_mesh_file(const std::filesystem::path& file, SourceFiles& sources) {
  const std::string extension = ascii_lowercase(path_to_utf8(file.extension()));
  if (extension.starts_with(".usd")) throw Error("is USD, which cannot be read; export it as glTF or FBX");
  if (extension == ".ace")
    throw Error("is a Project Acoustics bake, whose format is closed; open the level's meshes instead");
  std::string bytes = sources.read(file, max_mesh_file_bytes);
  if (bytes.starts_with("version https://git-lfs")) throw Error("is only a Git LFS pointer; run \"git lfs pull\"");
  if (bytes.starts_with("glTF") || extension == ".gltf" || extension == ".glb") return read_gltf(bytes, file, sources);
  if (bytes.starts_with("Kaydara") || extension == ".fbx") return read_fbx(bytes);
  return read_with_assimp(std::move(bytes), file, sources);
}

}  // namespace earshot
