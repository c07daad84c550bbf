#include "core/level/importer/gltf/gltf_file.h"

#include <fmt/format.h>
#include <meshoptimizer.h>

#include <charconv>

extern "C" {
#include <b64/cdecode.h>
}

#include "core/base/bytes.h"
#include "core/base/error.h"
#include "core/base/limits.h"
#include "core/base/os/files.h"
#include "core/base/text_encoding.h"

namespace earshot {
namespace {

void require_known_extensions(const Gltf& root) {
  constexpr std::array read{"KHR_draco_mesh_compression", "KHR_mesh_quantization", "???_meshopt_compression",
                            "EXT_mesh_gpu_instancing",    "KHR_node_visibility",   "MSFT_lod"};
  constexpr std::array of_appearance{"*texture*", "*material*",  "*light*", "*shad*",      "*technique*",
                                     "*image*",   "*_packing_*", "*_xmp*",  "*animation*", "*_blend"};
  for (const std::string& name : root.value("extensionsRequired", std::vector<std::string>())) {
    const auto is_named = [&](std::string_view pattern) { return matches_pattern(name, pattern); };
    if (std::ranges::none_of(read, is_named) && std::ranges::none_of(of_appearance, is_named))
      throw Error(fmt::format("requires the glTF extension {}, which cannot be read; export it without that", name));
  }
}

/// Returns the JSON chunk and the binary chunk of a GLB file.
std::array<std::string_view, 2> chunks_of_glb(std::string_view bytes) {
  const auto number_at = [&](size_t place) {
    if (place + 4 > bytes.size()) throw Error("is cut short; copy or export it again");
    return size_t{ByteReader(bytes.substr(place), {}).get<uint32_t>()};
  };
  if (number_at(4) != 2) throw Error("is not glTF 2; export it again as that");
  const size_t json_end = 20 + number_at(12);
  if (std::max(number_at(8), json_end) > bytes.size()) throw Error("is cut short; copy or export it again");
  const size_t binary_start = std::min((json_end + 3) / 4 * 4 + 8, bytes.size());
  return {bytes.substr(20, json_end - 20), bytes.substr(binary_start)};
}

std::string decompress_meshopt(const Gltf& settings, std::string_view stored) {
  const size_t count = settings.at("count");
  const size_t stride = settings.at("byteStride");
  const std::string mode = settings.at("mode");
  const std::string filter = settings.value("filter", "NONE");
  const bool is_sound = mode == "ATTRIBUTES" ? stride % 4 == 0 && stride > 0 && stride <= 256
                                             : (stride == 2 || stride == 4) && (mode != "TRIANGLES" || count % 3 == 0);
  if (!is_sound || count > 3 * max_triangles || (filter == "QUATERNION" && stride != 8))
    throw Error("is damaged: the sizes of its meshopt data are not valid; export it again");
  std::string bytes(count * stride, 0);
  int (*decode)(void*, size_t, size_t, const unsigned char*, size_t) = meshopt_decodeIndexSequence;
  if (mode == "ATTRIBUTES") decode = meshopt_decodeVertexBuffer;
  if (mode == "TRIANGLES") decode = meshopt_decodeIndexBuffer;
  if (decode(bytes.data(), count, stride, reinterpret_cast<const unsigned char*>(stored.data()), stored.size()) != 0) {
    throw Error(
        "its meshopt data is damaged, or is of a later version than EXT_meshopt_compression; export it with that "
        "extension, or without compression");
  }
  // The other filters are for normals and colours, which are never read.
  if (filter == "QUATERNION") meshopt_decodeFilterQuat(bytes.data(), count, stride);
  if (filter == "EXPONENTIAL" && mode == "ATTRIBUTES") meshopt_decodeFilterExp(bytes.data(), count, stride);
  return bytes;
}

std::string decode_base64(std::string_view text) {
  base64_decodestate state{};
  base64_init_decodestate(&state);
  std::string bytes(text.size(), 0);
  bytes.resize(base64_decode_block(text.data(), static_cast<int>(text.size()), bytes.data(), &state));
  return bytes;
}

}  // namespace

const Gltf& member_of(const Gltf& object, const std::string& key) {
  static const Gltf none;
  return object.contains(key) ? object.at(key) : none;
}

const Gltf& extension_of(const Gltf& object, const std::string& name) {
  return member_of(member_of(object, "extensions"), name);
}

GltfFile::GltfFile(std::string_view bytes, std::filesystem::path file, SourceFiles& sources)
    : file_(std::move(file)), sources_(sources) {
  const auto [json, binary] = bytes.starts_with("glTF") ? chunks_of_glb(bytes) : std::array{bytes, std::string_view()};
  binary_chunk_ = binary;
  try {
    root_ = Gltf::parse(decode_stored_text(json));
  } catch (const Gltf::parse_error& problem) {
    throw Error(fmt::format("is cut short or is not glTF: its JSON breaks off at byte {}; copy or export it again",
                            problem.byte));
  }
  const Gltf& version = member_of(member_of(root_, "asset"), "version");
  if (!version.is_string() || !version.get<std::string>().starts_with('2'))
    throw Error("is not glTF 2; export it again as that");
  require_known_extensions(root_);
}

const Gltf& GltfFile::entry(const std::string& list, const Gltf& index) const {
  const Gltf& entries = member_of(root_, list);
  if (!index.is_number() || index < 0 || index >= entries.size()) {
    throw Error(fmt::format("is damaged: it refers to entry {} of its {}, but has only {}; export it again",
                            index.dump(), list, entries.size()));
  }
  return entries.at(index.get<size_t>());
}

std::string GltfFile::read_buffer(const std::string& uri) const {
  if (uri.starts_with("data:")) return decode_base64(std::string_view(uri).substr(uri.find(',') + 1));
  const std::string name = decode_stored_text(decoded_uri(trimmed(uri)));
  // If the mesh is a symbolic link, its buffers may lie beside the link's target.
  for (const std::filesystem::path& place :
       {file_.parent_path() / utf8_to_path(uri), file_.parent_path() / utf8_to_path(name),
        resolve_links(file_).parent_path() / utf8_to_path(name)}) {
    std::optional<std::string> bytes = sources_.read_if_present(place, max_mesh_file_bytes);
    if (!bytes) continue;
    if (!bytes->starts_with("version https://git-lfs")) return std::move(*bytes);
    throw Error(
        fmt::format(R"(keeps its vertices in "{}", which is only a Git LFS pointer; run "git lfs pull")", name));
  }
  throw Error(fmt::format("keeps its vertices in \"{}\", which is missing; copy that file beside it", name));
}

std::string_view GltfFile::range_of(const Gltf& range) {
  const Gltf& buffer = entry("buffers", range.at("buffer"));
  std::string_view bytes = binary_chunk_;
  if (buffer.contains("uri")) {
    const auto [cached, is_new] = buffers_.try_emplace(range.at("buffer").get<size_t>());
    if (is_new) cached->second = read_buffer(buffer.at("uri"));
    bytes = cached->second;
  }
  const size_t offset = range.value("byteOffset", size_t{0});
  const size_t length = range.at("byteLength");
  if (offset > bytes.size() || length > bytes.size() - offset) {
    const std::string name = buffer.value("uri", "data:");
    throw Error(fmt::format("its buffer{} is cut short; copy or export it again",
                            name.starts_with("data:") ? "" : fmt::format(" \"{}\"", name)));
  }
  return bytes.substr(offset, length);
}

std::string_view GltfFile::view(const Gltf& index) {
  const Gltf& described = entry("bufferViews", index);
  for (const char* name : {"EXT_meshopt_compression", "KHR_meshopt_compression"}) {
    const Gltf& compression = extension_of(described, name);
    if (compression.is_null()) continue;
    const auto [cached, is_new] = decompressed_views_.try_emplace(index.get<size_t>());
    if (is_new) cached->second = decompress_meshopt(compression, range_of(compression));
    return cached->second;
  }
  return range_of(described);
}

std::string decoded_uri(std::string_view uri) {
  std::string text;
  for (size_t at = 0; at < uri.size(); ++at) {
    unsigned code = 0;
    const char* end = uri.data() + std::min(at + 3, uri.size());
    if (uri[at] == '%' && at + 2 < uri.size() && std::from_chars(&uri[at + 1], end, code, 16).ptr == end) {
      text += static_cast<char>(code);
      at += 2;
    } else {
      text += uri[at] == '\\' ? '/' : uri[at];
    }
  }
  return text;
}

}  // namespace earshot
