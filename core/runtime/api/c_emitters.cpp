// The functions of earshot_scene.h for listeners, emitters and their results.
#include "core/runtime/api/c_results.h"
#include "core/runtime/api/c_scene.h"

namespace earshot::c_api {
namespace {

using Listeners = SlotList<ListenerInput>;
using Emitters = SlotList<EmitterInput>;

template <typename Input>
SceneHandle add_input(SlotList<Input>& list, const Input& input, std::string_view kind) {
  if (const SceneHandle handle = list.add(input); handle != 0) return handle;
  throw CodedError(EARSHOT_LIMIT_REACHED, fmt::format("the scene already has {}; raise max_{}s in its settings",
                                                      counted(list.capacity(), kind), kind));
}

EmitterTraits traits_of(const EarshotEmitterSettings& settings) {
  return {settings.name != nullptr ? settings.name : "",
          settings.category != nullptr ? settings.category : "",
          lowpass_of(settings.lowpass_hz, "lowpass_hz"),
          require_in_range(settings.highpass_hz, 0, 1e6F, "highpass_hz"),
          require_in_range(settings.cone_inner_deg, 0, 360, "cone_inner_deg"),
          require_in_range(settings.cone_outer_deg, 0, 360, "cone_outer_deg"),
          gain_of(settings.cone_outer_db, "cone_outer_db"),
          lowpass_of(settings.cone_outer_lowpass_hz, "cone_outer_lowpass_hz")};
}

/// Returns an emitter's position and the direction that it faces.
std::pair<Vec3, Vec3> emitter_pose_of(const EarshotScene* scene, const EarshotPose* pose) {
  const GameSpace& space = required(scene, "scene")->space;
  return {space.point_from(required(pose, "pose")->position, "position"),
          space.direction_from(pose->forward, facing(0), "forward")};
}

}  // namespace

extern "C" {

EARSHOT_API EarshotCode earshot_listener_add(EarshotScene* scene, const EarshotPose* pose, EarshotListener* listener,
                                             EarshotMessage* message) {
  return guarded(EARSHOT_BAD_ARGUMENT, message, [&] {
    *required(listener, "listener") = 0;
    const ListenerInput input{.head = required(scene, "scene")->space.head_from(pose)};
    *listener =
        scene->shared->change_inputs([&](Listeners& all, Emitters&) { return add_input(all, input, "listener"); });
  });
}

EARSHOT_API EarshotCode earshot_listener_set_pose(EarshotScene* scene, EarshotListener listener,
                                                  const EarshotPose* pose, EarshotMessage* message) {
  return guarded(EARSHOT_BAD_ARGUMENT, message, [&] {
    const Placement head = required(scene, "scene")->space.head_from(pose);
    scene->shared->change_inputs([&](Listeners& all, Emitters&) { input_for(all, listener, "listener").head = head; });
  });
}

EARSHOT_API EarshotCode earshot_listener_remove(EarshotScene* scene, EarshotListener listener,
                                                EarshotMessage* message) {
  return guarded(EARSHOT_BAD_ARGUMENT, message, [&] {
    required(scene, "scene")->shared->change_inputs([&](Listeners& all, Emitters&) {
      require_handle(all.remove(listener), "listener");
    });
  });
}

EARSHOT_API EarshotCode earshot_emitter_add(EarshotScene* scene, const EarshotPose* pose,
                                            const EarshotEmitterSettings* settings, EarshotEmitter* emitter,
                                            EarshotMessage* message) {
  return guarded(EARSHOT_BAD_ARGUMENT, message, [&] {
    *required(emitter, "emitter") = 0;
    const EarshotEmitterSettings given = read_sized(settings, "settings");
    const auto [position, forward] = emitter_pose_of(scene, pose);
    const EmitterInput input{0, position, forward, gain_of(given.gain_db, "gain_db"),
                             std::make_shared<EmitterTraits>(traits_of(given))};
    *emitter =
        scene->shared->change_inputs([&](Listeners&, Emitters& all) { return add_input(all, input, "emitter"); });
  });
}

EARSHOT_API EarshotCode earshot_emitter_set_pose(EarshotScene* scene, EarshotEmitter emitter, const EarshotPose* pose,
                                                 EarshotMessage* message) {
  return guarded(EARSHOT_BAD_ARGUMENT, message, [&] {
    const std::pair<Vec3, Vec3> given = emitter_pose_of(scene, pose);
    scene->shared->change_inputs([&](Listeners&, Emitters& all) {
      EmitterInput& input = input_for(all, emitter, "emitter");
      std::tie(input.position, input.forward) = given;
    });
  });
}

EARSHOT_API EarshotCode earshot_emitter_configure(EarshotScene* scene, EarshotEmitter emitter,
                                                  const EarshotEmitterSettings* settings, EarshotMessage* message) {
  return guarded(EARSHOT_BAD_ARGUMENT, message, [&] {
    const EarshotEmitterSettings given = read_sized(settings, "settings");
    const EmitterTraits traits = traits_of(given);
    const float gain_db = gain_of(given.gain_db, "gain_db");
    required(scene, "scene")->shared->change_inputs([&](Listeners&, Emitters& all) {
      EmitterInput& input = input_for(all, emitter, "emitter");
      if (traits != *input.traits) input.traits = std::make_shared<EmitterTraits>(traits);
      input.gain_db = gain_db;
    });
  });
}

EARSHOT_API EarshotCode earshot_emitter_remove(EarshotScene* scene, EarshotEmitter emitter, EarshotMessage* message) {
  return guarded(EARSHOT_BAD_ARGUMENT, message, [&] {
    required(scene, "scene")->shared->change_inputs([&](Listeners&, Emitters& all) {
      require_handle(all.remove(emitter), "emitter");
    });
  });
}

EARSHOT_API int earshot_emitter_read(const EarshotScene* scene, EarshotEmitter emitter, EarshotListener listener,
                                     EarshotHeard* heard, EarshotBandMix* bands) {
  const std::optional<SceneHearing> found =
      scene != nullptr ? scene->shared->results().hearing(emitter, listener) : std::nullopt;
  SceneHearing hearing = found.value_or(SceneHearing());
  Vec3& arrival = hearing.answer.acoustics.direction;
  EarshotHeard result{.age_s = hearing.age_s,
                      .level = hearing.level,
                      .head_direction = vector_of(arrival * hearing.head_axes),
                      .head_true_direction = vector_of(hearing.straight * hearing.head_axes)};
  for (Vec3* direction : {&arrival, &hearing.mix.reverb_direction, &hearing.mix.late_echo_direction}) {
    if (scene != nullptr) *direction = scene->space.axes * *direction;
  }
  result.result = result_of(hearing.answer, hearing.mix);
  add_sends(hearing.sends, result.result);
  write_sized(result, heard);
  if (bands != nullptr) write_sized(band_mix_of(hearing.mix), bands);
  return found ? 1 : 0;
}

EARSHOT_API int earshot_listener_wall_echoes(const EarshotScene* scene, EarshotListener listener,
                                             EarshotWallEchoes* echoes) {
  const auto found = scene != nullptr ? scene->shared->results().listener(listener) : std::nullopt;
  if (echoes != nullptr) *echoes = wall_echoes_of(found ? found->echoes : EchoTaps());
  return found ? 1 : 0;
}

}  // extern "C"

}  // namespace earshot::c_api
