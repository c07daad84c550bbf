#pragma once

#include <filesystem>
#include <stop_token>
#include <string>
#include <vector>

namespace earshot {

struct ChildResult {
  /// As in a shell, this is 128 plus the signal number if a signal ended the process. A stop request gives 137 on every
  /// system. On Windows, a crash gives the negative code of the exception.
  int exit_status = 0;
  std::string output;
  std::string errors;
};

/// Runs a program directly, without a shell, and waits for it to exit. A stop request kills the program. The program
/// does not inherit the environment variables whose names match one of the `hidden_variables` patterns.
ChildResult run_child(const std::filesystem::path& program, const std::vector<std::string>& arguments,
                      const std::stop_token& stop = {}, const std::vector<std::string_view>& hidden_variables = {});

}  // namespace earshot
