#include "core/base/text.h"
#include "core/runtime/api/c_api.h"

namespace earshot::c_api {

extern "C" {

EARSHOT_API int32_t earshot_world_room_count(const EarshotWorld* world) {
  const std::shared_ptr<const RoomMap> map = world != nullptr ? world->shared->bake()->rooms : nullptr;
  return map ? static_cast<int32_t>(map->rooms.size()) : 0;
}

EARSHOT_API EarshotCode earshot_world_room_at(const EarshotWorld* world, EarshotVector point, int32_t* room,
                                              EarshotMessage* message) {
  return guarded(EARSHOT_BAD_ARGUMENT, message, [&] {
    *required(room, "room") = EARSHOT_NO_ROOM;
    const std::shared_ptr<const RoomMap> map = required(world, "world")->shared->bake()->rooms;
    const Vec3 position = point_of(point, "point");
    if (const uint32_t found = map ? map->room_at(position) : no_room; found != no_room)
      *room = static_cast<int32_t>(found);
  });
}

EARSHOT_API EarshotCode earshot_world_describe_room(const EarshotWorld* world, int32_t room, EarshotRoom* description,
                                                    EarshotMessage* message) {
  return guarded(EARSHOT_BAD_ARGUMENT, message, [&] {
    *required(description, "description") = {};
    const int32_t count = earshot_world_room_count(required(world, "world"));
    if (room < 0 || room >= count)
      throw Error(fmt::format("room: the bake has {}, and none has the number {}", counted(count, "room"), room));
    const std::shared_ptr<const RoomMap> map = world->shared->bake()->rooms;
    const Room& found = map->rooms[room];
    copy_text(found.name, description->name);
    description->storey = static_cast<int32_t>(found.storey);
    description->center = {found.center.x, found.center.y, found.center.z};
    description->volume_m3 = found.volume_m3;
    description->floor_m2 = found.floor_m2;
  });
}

}  // extern "C"

}  // namespace earshot::c_api
