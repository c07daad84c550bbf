// The functions of earshot_scene.h for the scene as a whole and for its levels.
#include "core/runtime/api/c_scene.h"

#include "core/base/axes.h"
#include "core/runtime/api/c_results.h"

namespace earshot::c_api {
namespace {

size_t limit_of(uint32_t given, size_t usual, uint32_t most, std::string_view name) {
  if (given > most) throw Error(fmt::format("{}: expected at most {}, found {}", name, most, given));
  return given > 0 ? given : usual;
}

GameSpace game_space_of(const EarshotSceneSettings& settings) {
  GameSpace space;
  if (settings.units_per_m != 0) space.units_per_m = require_in_range(settings.units_per_m, 1e-6F, 1e6F, "units_per_m");
  if (settings.axes == nullptr || *settings.axes == '\0') return space;
  const std::optional<glm::mat3> axes = parse_axes(settings.axes);
  if (!axes) throw Error(fmt::format(R"(axes: expected {}, found "{}")", axes_example, settings.axes));
  space.axes = *axes;
  return space;
}

void require_in_a_level(bool is_found, std::string_view kind, std::string_view name) {
  if (!is_found) throw CodedError(EARSHOT_UNKNOWN_NAME, fmt::format(R"(no level's design has a {} "{}")", kind, name));
}

}  // namespace

extern "C" {

EARSHOT_API EarshotCode earshot_scene_open(const EarshotSceneSettings* settings, EarshotScene** scene,
                                           EarshotMessage* message) {
  return guarded(EARSHOT_BAD_ARGUMENT, message, [&] {
    *required(scene, "scene") = nullptr;
    const EarshotSceneSettings given = read_sized(settings, "settings");
    const GameSpace space = game_space_of(given);
    *scene =
        new EarshotScene{std::make_shared<AcousticScene>(limit_of(given.max_listeners, 1, 8, "max_listeners"),
                                                         limit_of(given.max_emitters, 1024, 65'536, "max_emitters")),
                         space};
  });
}

EARSHOT_API void earshot_scene_close(EarshotScene* scene) {
  delete scene;
}

EARSHOT_API EarshotCode earshot_scene_add_level(EarshotScene* scene, EarshotWorld* world,
                                                const EarshotTransform* transform, EarshotLevel* level,
                                                EarshotMessage* message) {
  return guarded(EARSHOT_BAD_BAKE, message, [&] {
    *required(level, "level") = 0;
    const Placement place = required(scene, "scene")->space.place_from(transform);
    *level = scene->shared->add_level(required(world, "world")->shared, place);
  });
}

EARSHOT_API EarshotCode earshot_scene_move_level(EarshotScene* scene, EarshotLevel level,
                                                 const EarshotTransform* transform, EarshotMessage* message) {
  return guarded(EARSHOT_BAD_ARGUMENT, message, [&] {
    const Placement place = required(scene, "scene")->space.place_from(transform);
    require_handle(scene->shared->move_level(level, place), "level");
  });
}

EARSHOT_API EarshotCode earshot_scene_remove_level(EarshotScene* scene, EarshotLevel level, EarshotMessage* message) {
  return guarded(EARSHOT_BAD_ARGUMENT, message,
                 [&] { require_handle(required(scene, "scene")->shared->remove_level(level), "level"); });
}

EARSHOT_API EarshotCode earshot_scene_set_door(EarshotScene* scene, const char* name, float open,
                                               EarshotMessage* message) {
  return guarded(EARSHOT_BAD_ARGUMENT, message, [&] {
    required(name, "name");
    require_in_a_level(required(scene, "scene")->shared->set_door(name, require_in_range(open, 0, 1, "open")), "door",
                       name);
  });
}

EARSHOT_API EarshotCode earshot_scene_set_state(EarshotScene* scene, const char* name, int on, int at_once,
                                                EarshotMessage* message) {
  return guarded(EARSHOT_BAD_ARGUMENT, message, [&] {
    required(name, "name");
    require_in_a_level(required(scene, "scene")->shared->set_state(name, on != 0, at_once != 0), "state", name);
  });
}

EARSHOT_API EarshotCode earshot_scene_update(EarshotScene* scene, float step_s, float budget_ms,
                                             EarshotMessage* message) {
  return guarded(EARSHOT_BAD_BAKE, message, [&] {
    const UpdateProblems problems = required(scene, "scene")
                                        ->shared->update(require_in_range(step_s, 0, 1e9F, "step_s"),
                                                         require_in_range(budget_ms, 0, infinity, "budget_ms"));
    if (!problems.damage.empty()) throw Error(problems.damage);
    set_message(message, problems.warning);
  });
}

EARSHOT_API EarshotCode earshot_scene_prefetch(EarshotScene* scene, EarshotVector position, float radius_m,
                                               EarshotMessage* message) {
  return guarded(EARSHOT_BAD_BAKE, message, [&] {
    const Vec3 listener = required(scene, "scene")->space.point_from(position, "position");
    scene->shared->prefetch(listener, require_in_range(radius_m, 0, infinity, "radius_m"));
  });
}

EARSHOT_API size_t earshot_scene_reverb_buses(const EarshotScene* scene, EarshotReverbBus* buses, size_t capacity) {
  size_t count = 0;
  guarded(EARSHOT_BAD_ARGUMENT, nullptr, [&] {
    const std::shared_ptr<const SceneReverbs> reverbs = required(scene, "scene")->shared->reverbs();
    const std::vector<ReverbBus>& all = reverbs->routing().buses();
    count = write_list_start(all.size(), buses, capacity, [&](size_t index) {
      return reverb_bus_of(reverbs->routing(), all[index], reverbs->name_of(all[index]));
    });
  });
  return count;
}

EARSHOT_API void earshot_scene_stats(const EarshotScene* scene, EarshotSceneStats* stats) {
  if (scene == nullptr) return;
  const SceneStats latest = scene->shared->results().stats.read();
  write_sized<EarshotSceneStats>({0, latest.levels, latest.listeners, latest.emitters, latest.queried,
                                  latest.out_of_date, latest.oldest_s, latest.update_ms, latest.cache_bytes},
                                 stats);
}

}  // extern "C"

}  // namespace earshot::c_api
