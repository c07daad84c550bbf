#include "core/base/os/paths.h"

#include "core/base/text.h"

namespace earshot {
namespace {

struct PathOnDrive {
  std::string drive;  ///< This is "C:", "//server/share" or empty.
  std::filesystem::path rest;

  explicit PathOnDrive(const std::filesystem::path& path) {
    const std::string text = path_to_utf8(path);
    const size_t server_end = text.starts_with("//") ? text.find('/', 2) : std::string::npos;
    drive = server_end != std::string::npos ? text.substr(0, text.find('/', server_end + 1))
                                            : path_to_utf8(path.root_name());
    rest = utf8_to_path(std::string_view(text).substr(drive.size()));
  }

  [[nodiscard]] bool has_drive_of(const PathOnDrive& other) const {
    return ascii_lowercase(drive) == ascii_lowercase(other.drive);
  }

  [[nodiscard]] std::filesystem::path top_folder() const {
    const std::filesystem::path below_root = rest.relative_path();
    return below_root.empty() ? below_root : *below_root.begin();
  }
};

}  // namespace

std::filesystem::path path_in(const std::filesystem::path& folder, const std::filesystem::path& name) {
  const PathOnDrive whole(name.has_root_path() ? name : folder / name);
  return utf8_to_path(whole.drive) += whole.rest.lexically_normal();
}

std::filesystem::path name_in(const std::filesystem::path& folder, const std::filesystem::path& file) {
  const PathOnDrive from(folder);
  const PathOnDrive to(file);
  if (!to.has_drive_of(from)) return file;
  const std::filesystem::path name = to.rest.lexically_relative(from.drive.empty() ? from.rest : "/" / from.rest);
  return name.empty() ? file : name;
}

bool are_apart(const std::filesystem::path& folder, const std::filesystem::path& file) {
  const PathOnDrive from(folder);
  const PathOnDrive to(file);
  return to.rest.has_root_directory() && from.rest.has_relative_path() && to.top_folder() != from.top_folder();
}

std::filesystem::path absolute_file(const std::filesystem::path& file) {
  if (file.empty()) return real_path(".") / ".";
  return real_path(file.has_parent_path() ? file.parent_path() : ".") / file.filename();
}

std::filesystem::path resolve_links(const std::filesystem::path& file) {
  constexpr int most_links = 40;
  std::filesystem::path end = file;
  for (int count = 0; count < most_links; ++count) {
    const std::optional<std::filesystem::path> target = link_target(end);
    if (!target) break;
    end = target->has_root_path() ? *target : end.parent_path() / *target;
  }
  return absolute_file(end);
}

}  // namespace earshot
