#include "widgets/window/room_actions.h"

#include <QApplication>

#include "core/rooms/room_changes.h"
#include "widgets/commands/object_commands.h"
#include "widgets/controls/prompts.h"
#include "widgets/qt_text.h"

namespace earshot {
namespace {

const Room& first_chosen_room(const Session& session) {
  return session.rooms.map()->rooms[session.rooms.chosen_rooms().front()];
}

void listen_in_room(Session& session) {
  session.poses.move_listener("Move listener",
                              {first_chosen_room(session).center, session.poses.listener_pose().yaw_deg});
  session.view.show_floor(std::nullopt);
}

/// Returns a sphere around the probes of the chosen rooms. It also takes in the probes next to a room that has none.
BakeArea area_of_chosen_rooms(const Session& session) {
  const RoomMap& map = *session.rooms.map();
  const std::vector<uint32_t>& rooms = session.rooms.chosen_rooms();
  std::vector<Vec3> probes;
  std::ranges::copy_if(session.level.loaded()->layout, std::back_inserter(probes),
                       [&](Vec3 probe) { return std::ranges::count(rooms, map.room_at(probe)) > 0; });
  if (probes.empty()) return {max_probe_spacing_m / 2, first_chosen_room(session).center};
  Box bounds;
  for (const Vec3 probe : probes) bounds.include(Box::around(probe, 0));
  float radius_m = 0;
  for (const Vec3 probe : probes) radius_m = std::max(radius_m, glm::distance(probe, bounds.center()));
  return {radius_m + 0.01F, bounds.center()};
}

/// Puts a section box around the chosen rooms and their walls, or removes the box.
void toggle_section(Session& session) {
  const RoomMap& map = *session.rooms.map();
  std::vector<uint32_t> rooms = session.rooms.chosen_rooms();
  if (rooms.empty()) rooms.push_back(map.room_at(session.poses.listener_pose().position));
  std::erase_if(rooms, std::not_fn(is_indoors));
  std::optional<TurnedBox> section;
  if (!session.view.options().section) {
    if (rooms.empty()) throw Error("there is no room to isolate; choose one in the Outliner");
    Box bounds;
    for (const uint32_t room : rooms) bounds.include(map.rooms[room].bounds);
    section = rooms.size() == 1 ? map.rooms[rooms[0]].enclosing_box() : TurnedBox{bounds.center(), bounds.size()};
    constexpr float margin_m = 0.9F;
    section->size += 2 * margin_m;
    session.view.frame(section->bounds());
  }
  session.view.change_options([&](ViewOptions& view) { view.section = section; });
}

void edit_chosen_rooms(Session& session, const QString& step_name,
                       const std::function<void(Project&, const RoomMap&, uint32_t)>& change) {
  session.document.edit(step_name, [&](Project& project) {
    for (const uint32_t room : session.rooms.chosen_rooms()) change(project, *session.rooms.map(), room);
  });
}

void rename_chosen_room(Session& session) {
  // The rooms may be found again while the dialog is open.
  const std::shared_ptr<const RoomMap> map = session.rooms.map();
  const uint32_t room = session.rooms.chosen_rooms().front();
  if (const auto name = ask_for_name(QApplication::activeWindow(), "Rename room", map->rooms[room].name))
    session.document.edit("Rename room", [&](Project& project) { rename_room(project, *map, room, *name); });
}

void merge_chosen_rooms(Session& session) {
  edit_chosen_rooms(
      session, "Merge rooms",
      [room = session.rooms.chosen_rooms().front()](Project& project, const RoomMap& map, uint32_t other) {
        if (other != room) merge_rooms(project, map, room, other);
      });
}

void fill_openings(Session& session, const QString& step_name, const std::vector<size_t>& openings) {
  size_t added = 0;
  session.document.edit(
      step_name, [&](Project& project) { added = add_doors_in(project, *session.rooms.map(), openings).size(); });
  Q_EMIT session.messages.said(added > 0 ? "Added " + to_qt(counted(added, "door"))
                                         : "There is no such opening that is upright and has no door yet");
}

}  // namespace

std::vector<ActionSpec> room_actions(Session& session, const std::function<void(const BakeArea&)>& bake) {
  const RoomModel& rooms = session.rooms;
  const auto has_rooms = [&] { return rooms.map() != nullptr; };
  const auto has_choice = [&] { return !rooms.chosen_rooms().empty(); };
  const auto has_one = [&] { return rooms.chosen_rooms().size() == 1; };
  return {
      {"listen_in_room", "&Listen Here", "", nullptr, "Put the listener in the middle of the chosen room",
       [&] { listen_in_room(session); }, has_one},
      {"bake_room", "&Bake Room", "", nullptr, "Bake only the probes in and around the chosen rooms",
       [&session, bake] { bake(area_of_chosen_rooms(session)); },
       [&session, has_choice] { return has_choice() && session.baker.can_bake(); }},
      {"room_volume", "Add &Override", "", nullptr, "Make the chosen room an override volume",
       [&] { add_override_volume(session, volume_of_room(*rooms.map(), rooms.chosen_rooms().front())); }, has_one},
      {"isolate_room", "&Isolate", "Shift+I", "section",
       "Cut away everything outside the chosen rooms, or else outside the listener's room",
       [&] { toggle_section(session); }, has_rooms, [&] { return session.view.options().section.has_value(); }},
      {},
      {"rename_room", "&Rename…", "", nullptr, "Name the chosen room", [&] { rename_chosen_room(session); },
       [&rooms, has_one] { return has_one() && rooms.chosen_rooms().front() != open_air; }},
      {"merge_rooms", "&Merge", "", nullptr, "Make the chosen rooms one room", [&] { merge_chosen_rooms(session); },
       [&] { return rooms.chosen_rooms().size() > 1; }},
      {"split_room", "&Split at Listener", "", nullptr,
       "Split the listener's room in two where the listener stands, by the shorter of the two straight cuts",
       [&] {
         session.document.edit("Split room", [&](Project& project) {
           split_room_at(project, *rooms.map(), session.poses.listener_pose().position);
         });
       },
       has_rooms},
      {"reset_rooms", "R&eset", "", nullptr, "Remove the chosen rooms' names, and the merges and splits that made them",
       [&] { edit_chosen_rooms(session, "Reset rooms", forget_room_edits); }, has_choice},
      {},
      {"add_doors", "Add &Doors", "", nullptr, "Put an open door in each chosen opening, or glass if it is a window",
       [&] { fill_openings(session, "Add doors", rooms.chosen_openings()); },
       [&] { return !rooms.chosen_openings().empty(); }},
      {"add_all_doors", "Add &All Doors", "", nullptr, "Put an open door in every doorway that has none",
       [&] { fill_openings(session, "Add doors", openings_of_kind(*rooms.map(), OpeningKind::door)); }, has_rooms},
      {"glaze_windows", "&Glaze All Windows", "", nullptr, "Put a shut pane of glass in every window that has none",
       [&] { fill_openings(session, "Glaze windows", openings_of_kind(*rooms.map(), OpeningKind::window)); },
       has_rooms}};
}

}  // namespace earshot
