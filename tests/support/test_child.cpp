// A child process that behaves alike on every system. Its first argument says what it does.
#include <chrono>
#include <cstdlib>
#include <iostream>
#include <span>
#include <thread>

#include "core/base/os/console.h"
#include "core/base/os/files.h"

namespace {

void act(const std::vector<std::string>& arguments) {
  const std::string& action = arguments.at(0);
  if (action == "echo") {
    for (const std::string& argument : std::span(arguments).subspan(1)) std::cout << argument << '\n';
  } else if (action == "flood") {
    std::cerr << std::string(1'000'000, 'e');
    for (int count = 0; count < 1'000'000; ++count) std::cout.put(static_cast<char>(count));
  } else if (action == "variable") {
    const char* value = std::getenv(arguments.at(1).c_str());
    std::cout << (value != nullptr ? value : "unset");
  } else if (action == "hold-lock") {
    const earshot::FileLock lock = earshot::lock_for_writing(earshot::utf8_to_path(arguments.at(1)));
    earshot::write_file(earshot::utf8_to_path(arguments.at(1)), "held");
    std::this_thread::sleep_for(std::chrono::minutes(10));
  } else {
    std::abort();
  }
}

}  // namespace

int main(int argc, char** argv) {
  try {
    act(earshot::start_console_program(argc, argv));
    return 0;
  } catch (const std::exception& problem) {
    std::cerr << problem.what();
    return 2;
  }
}
