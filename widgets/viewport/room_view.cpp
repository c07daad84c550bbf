#include "widgets/viewport/room_view.h"

#include <fmt/format.h>

#include "core/checks/report/room_plan.h"
#include "render/volume_lines.h"

namespace earshot {
namespace {

constexpr Color room_name_color{200, 208, 220, 255};
constexpr Color chosen_room_color{255, 255, 255, 255};

void add_opening(const Session& session, size_t number, bool is_at_slice, Overlay& overlay) {
  const RoomModel& rooms = session.rooms;
  const Opening& opening = rooms.map()->openings[number];
  const bool is_chosen = std::ranges::count(rooms.chosen_openings(), number) > 0;
  const float share = rooms.shares().empty() ? 0 : rooms.shares()[number];
  const bool carries_sound = share >= 0.005F;
  if (!is_at_slice && !is_chosen && !carries_sound) return;
  const Color color = is_chosen ? chosen_room_color : opening_colors[opening.kind];
  overlay.add_lines(edges_of(opening.flat_box()), color, (is_chosen ? 2.5F : 1.5F) + 3 * share);
  if (const auto pixel = session.view.camera().project(opening.frame.center); pixel && carries_sound)
    overlay.labels.push_back({*pixel, fmt::format("{:.0f}% of the sound", 100 * share), color});
}

}  // namespace

void annotate_rooms(const Session& session, Overlay& overlay) {
  const RoomModel& rooms = session.rooms;
  const bool shows_all = session.view.options().rooms || rooms.is_watched();
  if (!rooms.map() || session.baker.other()) return;
  const RoomMap& map = *rooms.map();
  const bool is_horizontal = axis_of(session.heatmap.settings().slice) == 1;
  const auto is_at_slice = [&, slice_y = session.heatmap.slice_position_m()](const Box& bounds) {
    const std::optional<TurnedBox>& section = session.view.options().section;
    if (section && !section->contains(bounds.center())) return false;
    return shows_all && (!is_horizontal || (slice_y >= bounds.min.y && slice_y <= bounds.max.y));
  };
  for (size_t number = 0; number < map.openings.size(); ++number)
    add_opening(session, number, is_at_slice(map.openings[number].flat_box().bounds().grown(1.5F)), overlay);
  for (uint32_t room = 1; room < map.rooms.size(); ++room) {
    const bool is_chosen = std::ranges::count(rooms.chosen_rooms(), room) > 0;
    if (is_chosen) overlay.add_lines(edges_of(map.rooms[room]), chosen_room_color, 1.5F);
    if (const auto pixel = session.view.camera().project(map.rooms[room].center);
        pixel && session.view.options().tool != Tool::walk && (is_chosen || is_at_slice(map.rooms[room].bounds)))
      overlay.labels.push_back({*pixel, map.rooms[room].name, is_chosen ? chosen_room_color : room_name_color});
  }
}

}  // namespace earshot
