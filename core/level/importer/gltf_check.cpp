#include "core/level/importer/gltf_check.h"

#include <fmt/format.h>

#include <array>
#include <cstring>
#include <nlohmann/json.hpp>

#include "core/base/error.h"
#include "core/base/files.h"

namespace earshot {
namespace {

struct Extension {
  std::string_view name;
  std::string_view remedy;
};

constexpr std::array misread_extensions{
    Extension{"KHR_mesh_quantization", "export it without quantization (gltfpack -noq)"},
    Extension{"EXT_meshopt_compression", "export it without meshopt compression"},
    Extension{"EXT_mesh_gpu_instancing", "export its instances as ordinary nodes"},
};

std::string_view json_part_of(std::string_view bytes) {
  constexpr size_t length_offset = 12;
  constexpr size_t json_offset = 20;
  if (!bytes.starts_with("glTF") || bytes.size() < json_offset) return bytes;
  uint32_t length = 0;
  std::memcpy(&length, &bytes[length_offset], sizeof length);
  return bytes.substr(json_offset, length);
}

}  // namespace

void check_gltf_extensions(const std::filesystem::path& file) {
  // Assimp has better words for a file that is not JSON at all.
  const auto root = nlohmann::json::parse(json_part_of(read_file(file)), nullptr, false);
  for (const char* list : {"extensionsRequired", "extensionsUsed"}) {
    if (!root.contains(list)) continue;
    for (const auto& [name, remedy] : misread_extensions) {
      if (std::ranges::any_of(root[list], [&](const nlohmann::json& used) { return used == std::string(name); })) {
        throw Error(fmt::format("uses the glTF extension {}, which cannot be read; {}", name, remedy));
      }
    }
  }
}

}  // namespace earshot
