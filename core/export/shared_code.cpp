#include "core/export/shared_code.h"

#include <fmt/format.h>

#include "core/base/os/files.h"
#include "core/export/export_folder.h"

namespace earshot {

namespace fs = std::filesystem;
namespace {

bool has_entry_matching(const fs::path& folder, std::string_view pattern) {
  return std::ranges::any_of(entries_of(folder), [&](const fs::path& entry) {
    return matches_pattern(path_to_utf8(entry.filename()), pattern);
  });
}

/// Returns whether the engine compiles all the code in and below `folder` together.
bool is_code_root(const fs::path& folder, ExportTarget target) {
  if (target == ExportTarget::godot) return has_entry_matching(folder, "project.godot");
  if (target == ExportTarget::unity)
    return folder.filename() == "Assets" && has_entry_matching(folder.parent_path(), "ProjectSettings");
  return folder.filename() == "Source" && (has_entry_matching(folder.parent_path(), "*.uproject") ||
                                           has_entry_matching(folder.parent_path(), "*.uplugin"));
}

bool is_ignored_by_engine(const fs::path& folder, ExportTarget target) {
  if (target == ExportTarget::unreal) return false;
  const std::string name = path_to_utf8(folder.filename());
  std::error_code absent;
  return name.starts_with('.') ||
         (target == ExportTarget::unity ? name.ends_with('~') : fs::exists(folder / ".gdignore", absent));
}

/// Returns the copies of `file` in the engine's project that holds it, including itself, in alphabetical order.
std::vector<fs::path> copies_of_code(const fs::path& file, ExportTarget target) {
  fs::path root = file.parent_path();
  for (; !is_code_root(root, target); root = root.parent_path()) {
    if (!root.has_relative_path() || is_ignored_by_engine(root, target)) return {};
  }
  std::vector<fs::path> copies;
  std::error_code problem;
  for (fs::recursive_directory_iterator entry(root, fs::directory_options::skip_permission_denied, problem), end;
       entry != end; entry.increment(problem)) {
    if (entry->is_directory(problem) && is_ignored_by_engine(entry->path(), target)) entry.disable_recursion_pending();
    if (entry->path().filename() == file.filename()) copies.push_back(entry->path());
  }
  std::ranges::sort(copies);
  return copies;
}

}  // namespace

void keep_one_copy_of_code(const ExportPreset& preset, Export& made) {
  if (made.code_file.empty() || preset.folder.empty()) return;
  const fs::path own = resolve_links(preset.folder / made.code_file);
  const std::vector<fs::path> copies = copies_of_code(own, preset.target);
  if (copies.empty()) return;
  const fs::path& kept = copies.front();
  if (kept == own) {
    for (const fs::path& copy : std::span(copies).subspan(1)) {
      made.warnings.push_back(fmt::format(
          "{}: is a second copy of the exported code; export its level again, or delete it", path_to_utf8(copy)));
    }
    return;
  }
  if (!file_has_contents(kept, made.files.at(made.code_file))) {
    made.warnings.push_back(
        fmt::format("{}: differs from the code that these tables need; export its level again, or delete it and export "
                    "this level again",
                    path_to_utf8(kept)));
  }
  made.files.erase(made.code_file);
  made.varying_files.push_back(made.code_file);
  made.left_out.push_back(fmt::format("{}: all levels share the copy {}", made.code_file,
                                      path_to_utf8(kept.lexically_relative(own.parent_path()))));
}

}  // namespace earshot
