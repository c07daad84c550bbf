#include "core/project/file/project_file.h"

#include <fmt/format.h>

#include "core/base/hash.h"
#include "core/base/os/files.h"
#include "core/base/os/system.h"
#include "core/project/file/library_file.h"
#include "core/project/file/linked_file.h"
#include "core/project/file/project_merge.h"
#include "core/project/file/project_sections.h"

namespace earshot {
namespace fs = std::filesystem;
namespace {

Project read_project(std::string_view bytes, const fs::path& name, const ReadContext& context) {
  const Json json = parse_json(bytes, name);
  JsonField root(json, name);
  check_format(root.at("format"), project_format_version);
  Project project;
  project.includes = root.list("include", [&](const JsonField& library) {
    if (library.text().empty()) library.fail_expecting("the name of a library file");
    return context.file_named(library);
  });
  read_level_section(root, context, project);
  project.tuning = read_tuning(root, context);
  if (const auto mixer = root.find("mixer")) project.mixer = read_mixer_section(*mixer, context);
  if (const auto bake = root.find("bake")) project.bake = read_bake_section(*bake, context);
  project.room_edits = root.list("room_edits", [&](JsonField& edit) { return read_room_edit(edit, context); });
  read_object_sections(root, context, project);
  if (const auto soundscape = root.find("soundscape"))
    project.soundscape = read_soundscape_section(*soundscape, context);
  read_review_sections(root, context, project);
  project.exports = root.list("exports", [&](JsonField& preset) { return read_export_preset(preset, context); });
  if (const auto folders = root.find("folders")) {
    for (const auto& [id, folder] : folders->members()) project.folders[id] = folder.text();
  }
  project.unknown = root.unknown_keys(context.warnings);
  give_missing_ids(project);
  return project;
}

std::string write_project(const Project& project, const fs::path& folder) {
  Json root{{"format", project_format_version}};
  root["include"] = write_list(project.includes, [&](const fs::path& library) { return name_from(folder, library); });
  write_level_section(project, folder, root);
  write_tuning(project.tuning, folder, root);
  root["mixer"] = write_mixer_section(project.mixer);
  root["bake"] = write_bake_section(project.bake);
  root["room_edits"] = write_list(project.room_edits, write_room_edit);
  write_object_sections(project, folder, root);
  root["soundscape"] = write_soundscape_section(project.soundscape);
  write_review_sections(project, root);
  root["exports"] =
      write_list(project.exports, [&](const ExportPreset& preset) { return write_export_preset(preset, folder); });
  if (!project.folders.empty()) root["folders"] = project.folders;
  return format_json(with_unknown(root, project.unknown));
}

}  // namespace

Project parse_project(std::string_view bytes, const fs::path& file, Warnings& warnings) {
  return read_project(bytes, file, {absolute_file(file).parent_path(), warnings});
}

std::string format_project(const Project& project, const fs::path& file) {
  return write_project(project, absolute_file(file).parent_path());
}

Project parse_loose_project(std::string_view bytes, const fs::path& name) {
  Warnings unknown_keys;
  return read_project(bytes, name, {{}, unknown_keys});
}

std::string format_loose_project(const Project& project) {
  return write_project(project, {});
}

Project load_project(const fs::path& file, Warnings& warnings) {
  Project project = parse_project(read_file(file), follow_project_link(file), warnings);
  project.libraries = load_libraries(project.includes, warnings);
  check_inheritance(project, file);
  return project;
}

std::string save_project(const Project& project, const fs::path& file) {
  refuse_to_replace_newer(file, project_format_version);
  std::string bytes = format_project(project, follow_project_link(file));
  write_file(file, bytes);
  return bytes;
}

void save_project_changes(const Project& before, const Project& after, const fs::path& file) {
  const FileLock lock = lock_for_writing(file);
  Warnings given_before;
  Project on_disk = parse_project(read_file(file), follow_project_link(file), given_before);
  on_disk.libraries = before.libraries;
  Project merged = after;
  try {
    if (on_disk != before) merged = merge_projects(before, on_disk, after);
  } catch (const Error& conflict) {
    throw Error(file, fmt::format("another program saved it while this command ran, and {}; nothing was saved",
                                  conflict.what()));
  }
  save_project(merged, file);
}

fs::path follow_project_link(const fs::path& file) {
  std::error_code absent;
  if (!link_target(file)) return file;
  std::vector<fs::path> meshes;
  try {
    for (const MeshReference& mesh : parse_loose_project(read_file(file), file).meshes) meshes.push_back(mesh.file);
  } catch (const Error&) {  // NOLINT(bugprone-empty-catch): reading the project reports the problem.
  }
  return follow_link(file, meshes, fs::exists(bake_file_of(file), absent));
}

fs::path bake_file_of(const fs::path& project_file) {
  fs::path file = project_file;
  if (file.extension() == ".bake") return file += ".bake";
  return file.replace_extension(".bake");
}

fs::path cached_bake_file_of(const fs::path& project_file) {
  const fs::path beside = bake_file_of(absolute_file(project_file));
  return user_cache_folder() / "bakes" / fmt::format("{:016x}", hash_bytes(path_to_utf8(beside))) / beside.filename();
}

}  // namespace earshot
