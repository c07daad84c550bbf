#pragma once

#include <set>
#include <sstream>

#include "tests/support/cli.h"

namespace earshot {

inline std::filesystem::path toolchain_file(std::string_view name) {
  return source_file("resources/package/windows/toolchain") / name;
}

inline ChildResult run_under_wine(const std::filesystem::path& program, Arguments arguments) {
  arguments.insert(arguments.begin(), program);
  return run_program(toolchain_file("wine"), arguments);
}

/// Runs a Windows program that must succeed, and returns its standard output.
inline std::string wine_output(const std::filesystem::path& program, const Arguments& arguments) {
  const ChildResult result = run_under_wine(program, arguments);
  EXPECT_EQ(result.exit_status, 0) << result.errors;
  return result.output;
}

/// Returns a path as Windows writes it. Wine shows Linux's root as the drive Z.
inline std::string windows_path(const std::filesystem::path& file) {
  std::string text = "Z:" + file.string();
  std::ranges::replace(text, '/', '\\');
  return text;
}

/// Returns the DLLs that a program or a DLL needs, in lower case.
inline std::set<std::string> imports_of(const std::filesystem::path& file) {
  std::istringstream names(
      ascii_lowercase(shell_output(R"(x86_64-w64-mingw32-objdump -p "$1" | sed -n 's/.*DLL Name: //p')", {file})));
  return {std::istream_iterator<std::string>(names), {}};
}

}  // namespace earshot
