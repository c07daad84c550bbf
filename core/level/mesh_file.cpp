#include "core/level/mesh_file.h"

#include <fmt/format.h>

#include <algorithm>
#include <glm/gtc/matrix_transform.hpp>

#include "core/base/error.h"
#include "core/base/hash.h"
#include "core/base/os/files.h"
#include "core/base/os/importer.h"
#include "core/level/cache.h"
#include "core/runtime/format/compression.h"

namespace earshot {
namespace {

MeshFile read_mesh_from(SourceFiles sources, ByteReader& reader) {
  MeshFile file = MeshFile::read(reader);
  file.sources = std::move(sources);
  return file;
}

MeshFile import_through_cache(const std::filesystem::path& file, const std::stop_token& stop) {
  CachedResult entry("mesh", hash_bytes(path_to_utf8(absolute_file(file))));
  if (std::optional<ByteReader> reader = entry.find()) {
    if (SourceFiles sources = SourceFiles::read_from(*reader); sources.are_unchanged())
      return read_mesh_from(std::move(sources), *reader);
  }
  const std::string bytes = run_importer(ImportKind::mesh, file, stop);
  ByteReader reader(bytes, file);
  MeshFile imported = read_mesh_from(SourceFiles::read_from(reader), reader);
  if (imported.mesh.triangles.size() >= fewest_cached_triangles) entry.keep(bytes);
  return imported;
}

}  // namespace

void Mesh::add_quad(Vec3 corner, Vec3 along, Vec3 across) {
  triangles.push_back({corner, corner + along, corner + along + across});
  triangles.push_back({corner, corner + along + across, corner + across});
  triangle_materials.resize(triangles.size());
}

bool MeshPart::matches(std::string_view pattern) const {
  for (size_t start = 0; start < path.size();) {
    const size_t end = std::min(path.find('/', start), path.size());
    if (matches_pattern(std::string_view(path).substr(start, end - start), pattern)) return true;
    start = end + 1;
  }
  return matches_pattern(path, pattern);
}

glm::dmat4 MeshFile::to_world(const MeshReference& reference) const {
  glm::mat3 axes = declared_axes;
  if (reference.up == UpAxis::y) axes = glm::mat3(1);
  if (reference.up == UpAxis::z) axes = glm::mat3(Vec3(1, 0, 0), Vec3(0, 0, -1), Vec3(0, 1, 0));
  glm::dmat4 placement = glm::translate(glm::dmat4(1), glm::dvec3(reference.position));
  for (const int axis : {1, 0, 2}) {
    placement = glm::rotate(placement, glm::radians(double{reference.rotation_deg[axis]}), glm::dmat3(1)[axis]);
  }
  return glm::scale(placement, glm::dvec3(reference.scale)) *
         glm::dmat4(glm::dmat3(axes * reference.unit_m.value_or(declared_unit_m)));
}

void MeshFile::write(ByteWriter& writer) const {
  writer.put(declared_unit_m);
  writer.put(declared_axes);
  writer.put_list(mesh.triangles);
  writer.put_list(mesh.triangle_materials);
  writer.put(static_cast<uint32_t>(parts.size()));
  for (const MeshPart& part : parts) {
    writer.put_list(part.path);
    writer.put(part.triangle_count);
    writer.put(part.flags);
    writer.put_list(part.mesh_name);
  }
  writer.put(static_cast<uint32_t>(warnings.size()));
  for (const std::string& warning : warnings) writer.put_list(warning);
  for (size_t material = 0; material < mesh.material_names.size(); ++material) {
    const MaterialLook& look = looks.at(material);
    writer.put_list(mesh.material_names[material]);
    writer.put_list(look.texture);
    writer.put(look.color.value_or(Vec3(-1)));
    writer.put(look.is_unnamed);
  }
}

MeshFile MeshFile::read(ByteReader& reader) {
  MeshFile file{{}, reader.get<float>(), reader.get<glm::mat3>()};
  Mesh& mesh = file.mesh;
  mesh.triangles = reader.get_list<Triangle>();
  mesh.triangle_materials = reader.get_list<uint32_t>();
  const auto get_flag = [&] { return reader.get<uint8_t>() != 0; };
  size_t in_parts = 0;
  for (auto count = reader.get<uint32_t>(); count > 0; --count) {
    file.parts.push_back({reader.get_text(), reader.get<uint32_t>(), {get_flag(), get_flag()}, reader.get_text()});
    in_parts += file.parts.back().triangle_count;
  }
  reader.require(in_parts == mesh.triangles.size(), "a triangle is in no part");
  for (auto count = reader.get<uint32_t>(); count > 0; --count) file.warnings.push_back(reader.get_text());
  while (!reader.rest().empty()) {
    mesh.material_names.push_back(reader.get_text());
    MaterialLook& look = file.looks.emplace_back(MaterialLook{reader.get_text()});
    if (const auto color = reader.get<Vec3>(); glm::all(glm::greaterThanEqual(color, Vec3(0))))
      look.color = glm::min(color, Vec3(1));
    look.is_unnamed = get_flag();
  }
  const auto is_named = [&](uint32_t material) { return material < mesh.material_names.size(); };
  reader.require(
      mesh.triangle_materials.size() == mesh.triangles.size() && std::ranges::all_of(mesh.triangle_materials, is_named),
      "a triangle has no material");
  return file;
}

std::string list_part_names(std::span<const std::string> paths) {
  constexpr size_t most_named = 5;
  std::vector<std::string> names;
  for (const std::string& path : paths.first(std::min(paths.size(), most_named)))
    names.push_back(path.empty() ? "one with no name" : fmt::format("\"{}\"", path));
  return fmt::format("{} {}{}", paths.size() == 1 ? "part:" : "parts:", fmt::join(names, ", "),
                     paths.size() > most_named ? fmt::format(" and {} more", paths.size() - most_named) : "");
}

void save_imported_mesh(const MeshFile& mesh, const std::filesystem::path& file) {
  ByteWriter writer;
  mesh.write(writer);
  write_file(file, pack_block(writer.bytes()));
}

MeshFile import_mesh_file(const std::filesystem::path& file, const std::stop_token& stop) {
  if (file.extension() == imported_mesh_extension) {
    SourceFiles sources;
    const std::string bytes = unpack_block(sources.read(file, max_mesh_file_bytes), size_t{1} << 31, file);
    ByteReader reader(bytes, file);
    return read_mesh_from(std::move(sources), reader);
  }
  MeshFile imported = import_through_cache(file, stop);
  for (std::string& warning : imported.warnings) warning = Error(file, warning).what();
  return imported;
}

}  // namespace earshot
