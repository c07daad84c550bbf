#include "core/base/os/console.h"

#include <algorithm>

namespace earshot {

std::vector<std::string> start_console_program(int argc, char** argv) {
  return {argv + std::min(argc, 1), argv + argc};
}

}  // namespace earshot
