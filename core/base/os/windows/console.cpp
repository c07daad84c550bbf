#include "core/base/os/console.h"

#include <fcntl.h>
#include <io.h>

#include <cstdio>
#include <span>

#include "core/base/os/windows/win32.h"
// This header needs windows.h before it.
#include <shellapi.h>

namespace earshot {

std::vector<std::string> start_console_program(int /*argc*/, char** /*argv*/) {
  for (std::FILE* stream : {stdout, stderr}) _setmode(_fileno(stream), _O_BINARY);
  // The arguments of main() have been through the user's code page, which lacks most letters.
  int count = 0;
  const std::unique_ptr<wchar_t*, decltype(&LocalFree)> words(CommandLineToArgvW(GetCommandLineW(), &count), LocalFree);
  std::vector<std::string> arguments;
  for (const wchar_t* word : std::span(words.get(), count).subspan(1)) {
    const std::u8string text = std::filesystem::path(word).u8string();
    arguments.emplace_back(text.begin(), text.end());
  }
  return arguments;
}

}  // namespace earshot
