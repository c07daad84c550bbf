#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace earshot {

/// An empty folder that is deleted afterwards. By default its name has a space and an accent.
class ScratchFolder {
 public:
  explicit ScratchFolder(std::string_view stem = "earshot tést");
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  [[nodiscard]] std::filesystem::path operator/(std::string_view name) const;

  /// Returns the file's path.
  std::filesystem::path write(std::string_view name, std::string_view bytes) const;  // NOLINT(modernize-use-nodiscard)

 private:
  std::filesystem::path path_;
};

/// Sets an environment variable for as long as it lives.
class ScopedVariable {
 public:
  ScopedVariable(const char* name, const std::string& value);
  ScopedVariable(const ScopedVariable&) = delete;
  ScopedVariable& operator=(const ScopedVariable&) = delete;
  ~ScopedVariable();

 private:
  const char* name_;
  std::optional<std::string> before_;
};

/// A file of the levels, sounds and measurements made by others, which lie beside the checkout if at all.
std::filesystem::path outside_data(std::string_view name);

std::filesystem::path demo_project_file();

/// A file of this repository.
std::filesystem::path source_file(std::string_view name);

}  // namespace earshot
