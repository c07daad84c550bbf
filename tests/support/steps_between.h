#pragma once

#include <vector>

#include "core/base/space.h"

namespace earshot {

/// Returns points 5 cm apart along the line, including both ends.
std::vector<Vec3> steps_between(Vec3 from, Vec3 to);

}  // namespace earshot
