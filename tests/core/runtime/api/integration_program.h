// The code of docs/integration.md as a whole program, and what it must print.
#pragma once

#include <sstream>

#include "core/base/formats/json_text.h"
#include "core/base/os/files.h"
#include "tests/support/expect.h"
#include "tests/support/scratch.h"

namespace earshot {

/// Returns the C++ blocks of the page, one after the other, and then a main function.
inline std::string integration_program() {
  std::string code;
  std::istringstream lines(read_file(source_file("docs/integration.md")));
  bool is_code = false;
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with("```")) {
      is_code = line == "```cpp";
    } else if (is_code) {
      code += line + '\n';
    }
  }
  return code + read_file(source_file("tests/core/runtime/api/integration_main.cpp.in"));
}

inline void expect_integration_works(const Json& heard) {
  // The listener faces +X, so in Unreal's axes a voice toward +Y is on the right.
  EXPECT_GT(heard["left"].get<double>(), 1);
  EXPECT_GT(heard["right"].get<double>(), 1.5 * heard["left"].get<double>());
  EXPECT_GT(heard["allocations"].get<int>(), 1000);
  EXPECT_EQ(heard["unhooked"].get<int>(), 0);
  // Only the tables that last until the library is unloaded remain.
  EXPECT_LT(measured("unreleased blocks", heard["unreleased"].get<int>()), 200);
}

}  // namespace earshot
