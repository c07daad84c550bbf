#pragma once

#include <string>

namespace earshot {

/// The ruined church, as an OBJ file. +X is east and +Z is south.
std::string build_church();

}  // namespace earshot
