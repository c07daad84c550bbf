#include "core/project/file/library_file.h"

#include <fmt/format.h>

#include "core/base/os/files.h"
#include "core/project/file/linked_file.h"
#include "core/project/file/project_file.h"
#include "core/project/file/project_sections.h"

namespace earshot {
namespace {

/// Returns the folder that the relative paths in a library file start from.
std::filesystem::path folder_of_library(const std::filesystem::path& file) {
  std::error_code absent;
  if (!link_target(file)) return absolute_file(file).parent_path();
  std::vector<std::filesystem::path> sounds;
  if (std::filesystem::exists(file, absent)) {
    const Json json = parse_json(read_file(file), file);
    JsonField root(json, file);
    Warnings given_later;
    for_each_sound_file(read_tuning(root, {{}, given_later}), [&](const auto& sound) { sounds.push_back(sound); });
  }
  return absolute_file(follow_link(file, sounds)).parent_path();
}

}  // namespace

Library load_library(const std::filesystem::path& file, Warnings& warnings) {
  const Json json = parse_json(read_file(file), file);
  JsonField root(json, file);
  if (const auto format = root.find("format")) check_format(*format, project_format_version);
  Library library{absolute_file(file)};
  library.tuning = read_tuning(root, {folder_of_library(file), warnings});
  library.unknown = root.unknown_keys(warnings);
  return library;
}

void save_library(const Library& library) {
  refuse_to_replace_newer(library.file, project_format_version);
  Json root{{"format", project_format_version}};
  write_tuning(library.tuning, folder_of_library(library.file), root);
  write_file(library.file, format_json(with_unknown(root, library.unknown)));
}

std::shared_ptr<const std::vector<Library>> load_libraries(std::span<const std::filesystem::path> files,
                                                           Warnings& warnings) {
  if (files.empty()) return nullptr;
  auto libraries = std::make_shared<std::vector<Library>>(files.size());
  std::ranges::transform(files, libraries->begin(), [&](const auto& file) { return load_library(file, warnings); });
  return libraries;
}

void apply_preset(Project& project, std::string_view name) {
  Warnings none;
  const Library preset = load_library(resource_file(fmt::format("presets/{}{}", name, library_extension)), none);
  for (const auto& [category_name, category] : preset.tuning.categories) {
    project.tuning.categories[category_name] = category;
  }
}

}  // namespace earshot
