#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "core/base/text.h"

namespace earshot {

#ifdef _WIN32
inline constexpr bool is_windows = true;
#else
inline constexpr bool is_windows = false;
#endif

/// The environment variable that says where Earshot's cache is.
inline constexpr const char* cache_variable = is_windows ? "LOCALAPPDATA" : "XDG_CACHE_HOME";

/// Skips a test that relies on something that Windows or Wine lacks.
#define SKIP_ON_WINDOWS(reason) \
  if (::earshot::is_windows) GTEST_SKIP() << (reason)
inline constexpr const char* needs_links = "Wine cannot make symbolic links";
inline constexpr const char* needs_shell = "it uses a shell or other programs of Linux";
inline constexpr const char* needs_stack_overflow = "Wine ends only the thread whose stack overflows";
inline constexpr const char* needs_read_only_folder = "a folder's read-only attribute does not protect it on Windows";

/// Encodes text as Windows saves "Unicode" files: little-endian UTF-16 with a byte order mark.
std::string as_utf16(std::string_view ascii);

/// Text that can also be given as a path, which on Windows does not convert to std::string by itself.
struct Argument : std::string {
  using std::string::string;
  Argument(std::string text) : std::string(std::move(text)) {}
  Argument(const std::filesystem::path& path) : std::string(path_to_utf8(path)) {}
};
using Arguments = std::vector<Argument>;

/// An empty folder that is deleted afterwards. By default its name has a space and an accent.
class ScratchFolder {
 public:
  explicit ScratchFolder(std::string_view stem = "earshot tést");
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  [[nodiscard]] std::filesystem::path operator/(std::string_view name) const;

  /// Writes a file in the folder, and returns its path.
  std::filesystem::path write(std::string_view name, std::string_view bytes) const;  // NOLINT(modernize-use-nodiscard)

 private:
  std::filesystem::path path_;
};

/// Sets an environment variable for as long as it lives.
class ScopedVariable {
 public:
  ScopedVariable(const char* name, const Argument& value);
  ScopedVariable(const ScopedVariable&) = delete;
  ScopedVariable& operator=(const ScopedVariable&) = delete;
  ~ScopedVariable();

 private:
  const char* name_;
  std::optional<std::string> before_;
};

/// Returns a path in the third-party levels, sounds and measurements. That data lies beside the checkout, and may be
/// absent.
std::filesystem::path outside_data(std::string_view name);

std::filesystem::path demo_project_file();

/// Returns the path of a file in this repository.
std::filesystem::path source_file(std::string_view name);

/// Sets a German locale for child processes while this object exists. A program that follows the locale then writes
/// numbers with a decimal comma.
class GermanLocale {
 public:
  GermanLocale();

 private:
  ScratchFolder folder_;
  ScopedVariable path_{"LOCPATH", folder_.path()};
  ScopedVariable locale_{"LC_ALL", "de_DE.UTF-8"};
};

/// Keeps a folder read-only for as long as it lives.
class ReadOnlyFolder {
 public:
  explicit ReadOnlyFolder(std::filesystem::path folder);
  ReadOnlyFolder(const ReadOnlyFolder&) = delete;
  ReadOnlyFolder& operator=(const ReadOnlyFolder&) = delete;
  ~ReadOnlyFolder();

 private:
  std::filesystem::path folder_;
};

}  // namespace earshot
