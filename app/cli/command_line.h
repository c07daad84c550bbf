#pragma once

namespace earshot {

/// Returns the exit status: 0, or 2 after a message on standard error.
int run_command_line(int argc, char** argv);

}  // namespace earshot
