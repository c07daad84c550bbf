#include "tests/support/scratch.h"

#include <fmt/format.h>

#include <cstdlib>
#include <random>

#include "core/base/os/child_process.h"
#include "core/base/os/files.h"
#include "core/base/text.h"

namespace earshot {
namespace {

/// A null value removes the variable.
void set_variable(const char* name, const char* value) {
#ifdef _WIN32
  _wputenv(utf8_to_path(fmt::format("{}={}", name, value != nullptr ? value : "")).c_str());
#else
  value != nullptr ? setenv(name, value, 1) : unsetenv(name);
#endif
}

}  // namespace

ScratchFolder::ScratchFolder(std::string_view stem)
    : path_(real_path(std::filesystem::temp_directory_path()) /
            fmt::format("{}-{:08x}", stem, std::random_device()())) {
  std::filesystem::create_directories(path_);
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::filesystem::path ScratchFolder::operator/(std::string_view name) const {
  return path_ / utf8_to_path(name);
}

std::filesystem::path ScratchFolder::write(std::string_view name, std::string_view bytes) const {
  write_file(*this / name, bytes);
  return *this / name;
}

ScopedVariable::ScopedVariable(const char* name, const Argument& value) : name_(name) {
  if (const char* before = std::getenv(name)) before_ = before;
  set_variable(name, value.c_str());
}

ScopedVariable::~ScopedVariable() {
  set_variable(name_, before_ ? before_->c_str() : nullptr);
}

std::filesystem::path outside_data(std::string_view name) {
  return real_path(EARSHOT_SOURCE_DIR).parent_path() / "shared" / "data" / name;
}

std::filesystem::path source_file(std::string_view name) {
  return real_path(EARSHOT_SOURCE_DIR) / name;
}

std::filesystem::path demo_project_file() {
  return resource_file("projects/church/church.earshot");
}

GermanLocale::GermanLocale() {
  if (!is_windows) run_child("localedef", {"-i", "de_DE", "-f", "UTF-8", path_to_utf8(folder_ / "de_DE.UTF-8")});
}

ReadOnlyFolder::ReadOnlyFolder(std::filesystem::path folder) : folder_(std::move(folder)) {
  std::filesystem::permissions(folder_, std::filesystem::perms::owner_write, std::filesystem::perm_options::remove);
}

ReadOnlyFolder::~ReadOnlyFolder() {
  std::error_code ignored;
  std::filesystem::permissions(folder_, std::filesystem::perms::owner_write, std::filesystem::perm_options::add,
                               ignored);
}

std::string as_utf16(std::string_view ascii) {
  std::string bytes = "\xFF\xFE";
  for (const char letter : ascii) bytes.append({letter, '\0'});
  return bytes;
}

}  // namespace earshot
