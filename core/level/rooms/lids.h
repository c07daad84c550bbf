#pragma once

#include "core/level/rooms/air_columns.h"

namespace earshot {

/// Cuts each span that passes through a hole in a floor or a roof at the height of the ceiling around the hole, and
/// joins the two parts with a lid. The air below a stairwell or a broken roof can then belong to the room that it is
/// in.
void add_lids(AirColumns& air);

}  // namespace earshot
