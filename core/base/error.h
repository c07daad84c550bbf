#pragma once

#include <filesystem>
#include <stdexcept>
#include <string>
#include <vector>

#include "core/base/text.h"

namespace earshot {

/// Something that Earshot refuses or cannot do. The message is written for the user.
class Error : public std::runtime_error {
 public:
  explicit Error(const std::string& message) : std::runtime_error(message) {}
  Error(const std::filesystem::path& file, const std::string& cause) : Error(path_to_utf8(file) + ": " + cause) {}
};

/// Things that the user should know about, and that do not stop the work.
using Warnings = std::vector<std::string>;

}  // namespace earshot
