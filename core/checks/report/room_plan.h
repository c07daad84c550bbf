#pragma once

#include "core/maps/image.h"
#include "core/rooms/room_table.h"

namespace earshot {

/// The colour of each OpeningKind.
inline constexpr ByEnum<OpeningKind, Color, 3> opening_colors{
    {{{255, 170, 80, 255}, {110, 220, 255, 255}, {200, 200, 200, 255}}}};
inline constexpr ColorScale room_decay_scale{0.2F, 8, Palette::viridis, true};

/// Draws a storey's rooms from above, with their names, walls and openings. A baked room has the colour of its designed
/// decay in the mid band. Returns nothing if the storey has no rooms. All storeys show the same area, and the image's
/// longer side has `size_px` pixels.
std::optional<Image> draw_room_plan(const RoomTable& rooms, uint32_t storey, int size_px);

}  // namespace earshot
