// libFuzzer's entry points, for the parser that EARSHOT_PARSER names. The last argument is the corpus folder.
#include <fmt/format.h>

#include "core/base/os/files.h"
#include "tests/fuzz/targets.h"

// NOLINTBEGIN(readability-identifier-naming, readability-non-const-parameter): libFuzzer declares these.
extern "C" int LLVMFuzzerInitialize(int* count, char*** arguments) {
  const std::filesystem::path corpus = (*arguments)[*count - 1];
  if (*count == 1 || std::filesystem::is_regular_file(corpus)) return 0;
  std::filesystem::create_directories(corpus);
  size_t number = 0;
  for (const std::string& input : earshot::fuzz_inputs(EARSHOT_PARSER)) {
    earshot::write_file(corpus / fmt::format("input-{}", number++), input);
  }
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* bytes, size_t size) {
  earshot::fuzz(EARSHOT_PARSER, {reinterpret_cast<const char*>(bytes), size});
  return 0;
}
// NOLINTEND(readability-identifier-naming, readability-non-const-parameter)
