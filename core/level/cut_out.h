#pragma once

#include <vector>

#include "core/base/space.h"

namespace earshot {

/// Adds what is left of the triangle outside the box, wound as it is. One that the box misses is added unchanged.
void add_parts_outside(const Triangle& triangle, const TurnedBox& box, std::vector<Triangle>& parts);

}  // namespace earshot
