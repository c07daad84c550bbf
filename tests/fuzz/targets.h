#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace earshot {

/// Reads the bytes as a "bake", "design", "project" or "table", and uses what it read. False if they were refused.
/// Throws std::logic_error if a refusal names no file, an answer is not finite, or a save would lose something.
bool fuzz(std::string_view parser, std::string_view bytes);

/// A sound file of that kind, and then those in tests/fuzz/inputs, where each find is kept.
std::vector<std::string> fuzz_inputs(std::string_view parser);

}  // namespace earshot
