#pragma once

#include <filesystem>
#include <map>
#include <nlohmann/json.hpp>

#include "core/level/source_files.h"

namespace earshot {

using Gltf = nlohmann::json;

/// Returns the member with this key, or null if `object` lacks it.
const Gltf& member_of(const Gltf& object, const std::string& key);
/// Returns the object that an extension adds to `object`, or null.
const Gltf& extension_of(const Gltf& object, const std::string& name);

/// The JSON of a glTF or GLB file, and the bytes of its buffer views. A buffer is read when it is first needed.
class GltfFile {
 public:
  /// Throws if the file is not glTF 2, or requires an extension that changes its geometry and is not known.
  GltfFile(std::string_view bytes, std::filesystem::path file, SourceFiles& sources);

  [[nodiscard]] const Gltf& root() const { return root_; }
  /// Returns an entry of a top-level list, such as "nodes". Throws if there is no entry at `index`.
  [[nodiscard]] const Gltf& entry(const std::string& list, const Gltf& index) const;
  /// Returns the bytes of a buffer view, which are decompressed if the view uses meshopt compression.
  std::string_view view(const Gltf& index);

 private:
  std::string_view range_of(const Gltf& range);
  [[nodiscard]] std::string read_buffer(const std::string& uri) const;

  std::filesystem::path file_;
  SourceFiles& sources_;
  Gltf root_;
  std::string_view binary_chunk_;
  std::map<size_t, std::string> buffers_;
  std::map<size_t, std::string> decompressed_views_;
};

/// Replaces the percent escapes in a URI, and turns backslashes into slashes.
std::string decoded_uri(std::string_view uri);

}  // namespace earshot
