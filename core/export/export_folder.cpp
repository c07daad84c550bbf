#include "core/export/export_folder.h"

#include <fmt/format.h>

#include <list>

#include "core/base/formats/json_sections.h"
#include "core/base/os/files.h"
#include "core/project/file/project_file.h"
#include "core/runtime/design_json/design_file.h"
#include "core/runtime/format/bake_format.h"

namespace earshot {

namespace fs = std::filesystem;
namespace {

constexpr uint64_t bake_piece_bytes = 1 << 20;

std::string bake_piece(const ByteSource& bake, uint64_t offset) {
  return bake.read(offset, std::min(bake_piece_bytes, bake.size() - offset));
}

bool is_copy_of_bake(const fs::path& file, const ByteSource& bake) {
  std::error_code unreadable;
  if (fs::file_size(file, unreadable) != bake.size()) return false;
  const std::shared_ptr<const ByteSource> copy = ByteSource::open(file);
  for (uint64_t offset = 0; offset < bake.size(); offset += bake_piece_bytes) {
    if (bake_piece(*copy, offset) != bake_piece(bake, offset)) return false;
  }
  return true;
}

/// An export replaces only an earlier copy of a bake, and never a bake that belongs to a project.
void check_bake_is_replaceable(const fs::path& file, const OutputGuard& guard) {
  guard.check(file, OutputKind::bake);
  std::error_code absent;
  if (!fs::is_regular_file(file, absent) || fs::is_empty(file, absent)) return;
  const fs::path owner = resolve_links(file).replace_extension(project_extension);
  if (fs::exists(owner, absent)) {
    throw Error(file, fmt::format("is the bake of the project {}, so it is not replaced; choose another folder",
                                  path_to_utf8(owner)));
  }
  if (is_newer_bake(*ByteSource::open(file))) throw Error(file, "is from a newer Earshot, and is not replaced");
}

void copy_bake(const ByteSource& bake, AtomicFile& output) {
  for (uint64_t offset = 0; offset < bake.size(); offset += bake_piece_bytes) output.write(bake_piece(bake, offset));
  output.finish();
  try {
    read_verified_bake(output.temporary_file());
  } catch (const Error& problem) {
    throw Error(bake.name(), fmt::format("is not exported, because its copy cannot be read back: {}", problem.what()));
  }
}

AtomicFile& start_file(const fs::path& file, std::list<AtomicFile>& written) {
  std::error_code problem;
  fs::create_directories(file.parent_path(), problem);
  if (problem) throw Error(file.parent_path(), "the folder cannot be made: " + problem.message());
  return written.emplace_back(file);
}

}  // namespace

bool file_has_contents(const fs::path& file, std::string wanted) {
  std::error_code unreadable;
  const uintmax_t size = fs::file_size(file, unreadable);
  if (unreadable || size == 0 || size > 2 * wanted.size()) return false;
  std::string found = read_file(file, size);
  if (is_exported_text(path_to_utf8(file))) {
    std::erase(found, '\r');
    std::erase(wanted, '\r');
  }
  return found == wanted;
}

FileChanges compare_with_folder(const Export& made, const fs::path& folder) {
  FileChanges changes;
  std::error_code absent;
  for (const auto& [name, bytes] : made.files) {
    const fs::path file = folder / utf8_to_path(name);
    changes[name] = fs::exists(file, absent) ? FileChange::changed : FileChange::added;
    if (file_has_contents(file, bytes)) changes[name] = FileChange::same;
  }
  for (const auto& [name, bake] : made.bakes) {
    const fs::path file = folder / utf8_to_path(name);
    changes[name] = fs::exists(file, absent) ? FileChange::changed : FileChange::added;
    if (is_copy_of_bake(file, *bake)) changes[name] = FileChange::same;
  }
  for (const std::string& pattern : made.varying_files) {
    const fs::path inner = utf8_to_path(pattern).parent_path();
    for (const fs::path& entry : entries_of(folder / inner)) {
      const std::string name = path_to_utf8(inner / entry.filename());
      if (fs::is_regular_file(entry, absent) && matches_pattern(name, pattern))
        changes.try_emplace(name, FileChange::removed);
    }
  }
  return changes;
}

FileChanges write_export(const Export& made, const fs::path& folder, const OutputGuard& guard) {
  FileChanges changes = compare_with_folder(made, folder);
  for (const auto& [name, change] : changes) {
    if (change == FileChange::same) continue;
    if (made.bakes.contains(name)) {
      check_bake_is_replaceable(folder / utf8_to_path(name), guard);
    } else {
      guard.check(folder / utf8_to_path(name));
    }
  }
  std::list<AtomicFile> written;
  for (const auto& [name, bytes] : made.files) {
    if (changes.at(name) == FileChange::same) continue;
    const fs::path file = folder / utf8_to_path(name);
    if (name.ends_with(design_file_name)) refuse_to_replace_newer(file, design_format_version);
    start_file(file, written).write(bytes);
    written.back().finish();
  }
  for (const auto& [name, bake] : made.bakes) {
    if (changes.at(name) != FileChange::same) copy_bake(*bake, start_file(folder / utf8_to_path(name), written));
  }
  for (AtomicFile& file : written) file.commit();
  std::error_code problem;
  for (const auto& [name, change] : changes) {
    if (change == FileChange::removed) fs::remove(folder / utf8_to_path(name), problem);
    if (problem)
      throw Error(folder / utf8_to_path(name), "is out of date, and cannot be removed: " + problem.message());
  }
  return changes;
}

}  // namespace earshot
