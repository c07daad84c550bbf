#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace earshot {

/// Gives the bytes to one of the parsers that docs/development.md lists, and uses the result. Returns false
/// if the parser rejects them. Throws std::logic_error if the error message names no file, an answer is not finite, or
/// saving would lose data.
bool fuzz(std::string_view parser, std::string_view bytes);

/// Returns the seed inputs for a parser. A valid input comes first, and the failing inputs kept in tests/fuzz/inputs
/// come last.
std::vector<std::string> fuzz_inputs(std::string_view parser);

}  // namespace earshot
