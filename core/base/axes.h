#pragma once

#include <optional>
#include <string_view>

#include "core/base/space.h"

namespace earshot {

/// Returns the matrix that converts Earshot's axes to an engine's, or nullopt if `text` is invalid. `text` lists the
/// engine's X, Y and Z in terms of Earshot's axes, such as "-x,y,z".
std::optional<glm::mat3> parse_axes(std::string_view text);
inline constexpr std::string_view axes_example = "x, y and z in any order and with any signs, such as -x,y,z";

}  // namespace earshot
