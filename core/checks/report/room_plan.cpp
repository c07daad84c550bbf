#include "core/checks/report/room_plan.h"

#include <fmt/format.h>

#include "core/checks/report/plan_picture.h"
#include "core/maps/label_font.h"

namespace earshot {
namespace {

/// Returns the storey's own room on a column, or else the room of another storey that reaches through this one.
uint32_t room_shown_at(const RoomMap& map, uint32_t storey, Vec3 point) {
  const Int2 column = glm::round(map.columns.grid.coordinates_of({point.x, point.z}));
  const uint32_t at_head = map.columns.room_on(column, point.y);
  if (is_indoors(at_head) && map.rooms[at_head].storey == storey) return at_head;
  for (const RoomColumns::Stretch& stretch : map.columns.stretches_of(column)) {
    if (is_indoors(stretch.room) && map.rooms[stretch.room].storey == storey) return stretch.room;
  }
  return at_head;
}

Color room_color(const RoomTable& rooms, uint32_t room) {
  if (const std::optional<RoomAcoustics>& heard = rooms.acoustics[room])
    return room_decay_scale.color_at(room_decay_scale.share_of(heard->designed.decay_s));
  const auto grey = static_cast<uint8_t>(64 + 9 * (room % 5));
  return {grey, grey, grey + 8, 255};
}

void draw_openings(const RoomMap& map, uint32_t storey, const Slice& slice, Image& image) {
  const auto is_on_storey = [&](uint32_t room) { return is_indoors(room) && map.rooms[room].storey == storey; };
  // Doors are drawn last, over any windows above them.
  std::vector<Opening> openings = map.openings;
  std::ranges::stable_sort(openings, std::greater(), &Opening::kind);
  for (const Opening& opening : openings) {
    if (std::ranges::none_of(opening.rooms, is_on_storey)) continue;
    const std::array<Vec3, 5> signs{{{-1, 0, -1}, {1, 0, -1}, {1, 0, 1}, {-1, 0, 1}, {-1, 0, -1}}};
    for (size_t side = 0; side < 4; ++side) {
      image.draw_line(slice.place_of(opening.flat_box().corner(signs.at(side))),
                      slice.place_of(opening.flat_box().corner(signs.at(side + 1))), opening.is_horizontal ? 1.5F : 4,
                      opening_colors[opening.kind]);
    }
  }
}

void draw_centred_label(Image& image, Vec2 middle, const std::string& text) {
  constexpr float height_px = 14;
  Image nowhere;
  const float width_px = draw_label(nowhere, Vec2(0), text, height_px, plan_ink);
  image.fill_rectangle(middle - Vec2(width_px / 2 + 3, 8), Vec2(width_px + 6, 16), {20, 22, 26, 200});
  draw_label(image, middle - Vec2(width_px / 2, 0), text, height_px, plan_ink);
}

}  // namespace

std::optional<Image> draw_room_plan(const RoomTable& rooms, uint32_t storey, int size_px) {
  const RoomMap& map = *rooms.map;
  std::vector<uint32_t> own;
  Box area;
  for (uint32_t room = 1; room < map.rooms.size(); ++room) {
    if (map.rooms[room].storey == storey) own.push_back(room);
    area.include(map.rooms[room].bounds.grown(2));
  }
  if (own.empty()) return std::nullopt;
  area.min.y = area.max.y = map.storeys_y[storey] + head_height_m;
  const Slice slice = plan_slice(area, size_px);
  Image image(slice.size, plan_paper);
  IndexBox{Int3(0), {slice.size, 1}}.for_each([&](Int3 pixel) {
    const uint32_t room = room_shown_at(map, storey, slice.position_of(Vec2(pixel) + 0.5F));
    if (is_indoors(room)) image.blend(pixel, room_color(rooms, room), map.rooms[room].storey == storey ? 1 : 0.3F);
  });
  draw_walls(slice, *map.geometry, image);
  draw_openings(map, storey, slice, image);
  for (const uint32_t room : own) {
    const Vec2 middle = slice.place_of(map.rooms[room].center);
    const std::optional<RoomAcoustics>& heard = rooms.acoustics[room];
    draw_centred_label(image, middle - Vec2(0, heard ? 8 : 0), map.rooms[room].name);
    if (heard) draw_centred_label(image, middle + Vec2(0, 8), fmt::format("{:.2f} s", heard->designed.decay_s));
  }
  draw_scale_bar(slice, image);
  return image;
}

}  // namespace earshot
