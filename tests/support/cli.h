#pragma once

#include <functional>
#include <thread>
#include "core/base/formats/json_text.h"
#include "core/base/os/child_process.h"
#include "core/base/os/system.h"
#include "tests/support/expect.h"
#include "tests/support/scratch.h"

namespace earshot {

inline ChildResult run_program(const std::filesystem::path& program, const Arguments& arguments,
                               const std::stop_token& stop = {}) {
  return run_child(program, {arguments.begin(), arguments.end()}, stop);
}

inline ChildResult cli(const Arguments& arguments) {
  return run_program(program_folder() / "earshot-cli", arguments);
}

inline constexpr int killed_status = 128 + 9;

/// Runs a command, and kills it as soon as `is_time` returns true.
inline ChildResult cli_killed_when(const Arguments& arguments, const std::function<bool()>& is_time) {
  const auto kill = std::make_unique<std::stop_source>();
  const std::jthread killer([&](const std::stop_token& ended) {
    while (!is_time() && !ended.stop_requested()) std::this_thread::sleep_for(std::chrono::milliseconds(2));
    kill->request_stop();
  });
  return run_program(program_folder() / "earshot-cli", arguments, kill->get_token());
}

/// Runs a shell script that must succeed, and returns its standard output. The arguments become $1, $2 and so on.
inline std::string shell_output(const std::string& script, Arguments arguments) {
  arguments.insert(arguments.begin(), {"-ec", script, "sh"});
  const ChildResult result = run_program("/bin/sh", arguments);
  EXPECT_EQ(result.exit_status, 0) << result.output << result.errors;
  return result.output;
}

/// Runs a command that must succeed, and returns its standard output.
inline std::string cli_output(const Arguments& arguments) {
  const ChildResult result = cli(arguments);
  EXPECT_EQ(result.exit_status, 0) << result.errors;
  return result.output;
}

inline Json cli_json(Arguments arguments) {
  arguments.emplace_back("--json");
  return Json::parse(cli_output(arguments));
}

/// Runs a command that must fail with exit status 2, and returns its standard error.
inline std::string cli_refusal(const Arguments& arguments) {
  const ChildResult result = cli(arguments);
  EXPECT_EQ(result.exit_status, 2) << result.errors;
  EXPECT_EQ(result.output, "");
  return result.errors;
}

}  // namespace earshot
