#pragma once

#include "core/runtime/design/volume.h"
#include "core/runtime/rooms/room_map.h"
#include "render/cutaway.h"

namespace earshot {

std::vector<Line> edges_of(const TurnedBox& box);
std::vector<Line> edges_of(const Room& room);
/// Returns the edges of a volume in world coordinates, or three circles for a sphere.
std::vector<Line> edges_of(const Volume& volume);

/// Returns lines that show where a volume's fade ends: around the volume at half height, and straight above and below.
/// For a room, they lie beyond its openings.
std::vector<Line> fade_lines_of(const Volume& volume);

}  // namespace earshot
