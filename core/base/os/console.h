#pragma once

#include <string>
#include <vector>

namespace earshot {

/// Returns the program's arguments as UTF-8, without its own name. It also makes standard output and standard error
/// pass bytes unchanged, so that a program writes the same on every system.
std::vector<std::string> start_console_program(int argc, char** argv);

}  // namespace earshot
