// GoogleTest's own regular expressions lack classes and alternatives on Windows.
#pragma once

#include <gmock/gmock.h>

#include <regex>

namespace earshot {

// NOLINTBEGIN(readability-identifier-naming): matchers are named as GoogleTest's own are.
MATCHER_P(HasMatch, pattern, "") {
  return std::regex_search(std::string(arg), std::regex(pattern, std::regex::extended));
}

MATCHER_P(IsMatch, pattern, "") {
  return std::regex_match(std::string(arg), std::regex(pattern, std::regex::extended));
}
// NOLINTEND(readability-identifier-naming)

}  // namespace earshot
