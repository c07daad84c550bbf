#include "projects/godot/extension/native_scene.h"

#include "projects/godot/extension/last_message.h"
#include "projects/godot/extension/native_class.h"
#include "projects/godot/extension/native_world.h"

namespace earshot::godot {

void NativeScene::register_class() {
  NativeClass<NativeScene>()
      .method<&NativeScene::open>("open")
      .method<&NativeScene::update>("update", "step_s", "budget_ms")
      .method<&NativeScene::open_link>("open_link", "address", "port", "secret", "game_name")
      .method<&NativeScene::close_link>("close_link")
      .method<&NativeScene::start_capture>("start_capture", "path")
      .method<&NativeScene::stop_capture>("stop_capture")
      .method<&NativeScene::add_level>("add_level", "world", "position", "rotation")
      .method<&NativeScene::move_level>("move_level", "level", "position", "rotation")
      .method<&NativeScene::remove_level>("remove_level", "level")
      .method<&NativeScene::set_door>("set_door", "name", "openness")
      .method<&NativeScene::set_state>("set_state", "name", "is_on", "at_once")
      .method<&NativeScene::move_listener>("move_listener", "position", "forward", "up")
      .method<&NativeScene::add_emitter>("add_emitter", "position")
      .method<&NativeScene::move_emitter>("move_emitter", "emitter", "position", "forward")
      .method<&NativeScene::configure_emitter>("configure_emitter", "emitter", "name", "category", "gain_db",
                                               "inner_deg", "outer_deg", "outer_db", "outer_lowpass_hz")
      .method<&NativeScene::remove_emitter>("remove_emitter", "emitter")
      .method<&NativeScene::heard>("heard", "emitter");
}

bool NativeScene::open() {
  // Godot's axes and units are Earshot's own, which are the defaults.
  EarshotScene* scene = nullptr;
  if (earshot_scene_open(nullptr, &scene, &last_message) != EARSHOT_OK) return false;
  scene_.reset(scene);
  const EarshotPose origin{};
  return earshot_listener_add(scene, &origin, &listener_, &last_message) == EARSHOT_OK;
}

bool NativeScene::update(float step_s, float budget_ms) {
  return earshot_scene_update(scene_.get(), step_s, budget_ms, &last_message) == EARSHOT_OK;
}

uint64_t NativeScene::open_link(const std::string& address, uint64_t port, const std::string& secret,
                                const std::string& game_name) {
  close_link();
  const EarshotLinkSettings settings{sizeof settings, port == 0 ? EARSHOT_ANY_FREE_PORT : static_cast<int32_t>(port),
                                     address.c_str(), secret.c_str(), game_name.c_str()};
  EarshotLink* link = nullptr;
  earshot_link_open(scene_.get(), &settings, &link, &last_message);
  link_.reset(link);
  EarshotLinkStatus status{.size = sizeof status};
  earshot_link_status(link, &status);
  return status.port;
}

bool NativeScene::start_capture(const std::string& path) {
  EarshotCapture* capture = nullptr;
  if (earshot_capture_open(scene_.get(), path.c_str(), &capture, &last_message) != EARSHOT_OK) return false;
  capture_.reset(capture);
  return true;
}

bool NativeScene::stop_capture() {
  return earshot_capture_close(capture_.release(), &last_message) == EARSHOT_OK;
}

EarshotLevel NativeScene::add_level(const Object& world, EarshotVector position, EarshotQuaternion rotation) {
  const NativeWorld* native = NativeClass<NativeWorld>::instance_of(world);
  const EarshotTransform transform{position, rotation};
  EarshotLevel level = 0;
  earshot_scene_add_level(scene_.get(), native != nullptr ? native->get() : nullptr, &transform, &level, &last_message);
  return level;
}

bool NativeScene::move_level(EarshotLevel level, EarshotVector position, EarshotQuaternion rotation) {
  const EarshotTransform transform{position, rotation};
  return earshot_scene_move_level(scene_.get(), level, &transform, &last_message) == EARSHOT_OK;
}

void NativeScene::remove_level(EarshotLevel level) {
  earshot_scene_remove_level(scene_.get(), level, nullptr);
}

bool NativeScene::set_door(const std::string& name, float openness) {
  return earshot_scene_set_door(scene_.get(), name.c_str(), openness, &last_message) == EARSHOT_OK;
}

bool NativeScene::set_state(const std::string& name, bool is_on, bool at_once) {
  return earshot_scene_set_state(scene_.get(), name.c_str(), is_on ? 1 : 0, at_once ? 1 : 0, &last_message) ==
         EARSHOT_OK;
}

bool NativeScene::move_listener(EarshotVector position, EarshotVector forward, EarshotVector up) {
  const EarshotPose pose{position, forward, up};
  return earshot_listener_set_pose(scene_.get(), listener_, &pose, &last_message) == EARSHOT_OK;
}

EarshotEmitter NativeScene::add_emitter(EarshotVector position) {
  const EarshotPose pose{.position = position};
  EarshotEmitter emitter = 0;
  earshot_emitter_add(scene_.get(), &pose, nullptr, &emitter, &last_message);
  return emitter;
}

bool NativeScene::move_emitter(EarshotEmitter emitter, EarshotVector position, EarshotVector forward) {
  const EarshotPose pose{.position = position, .forward = forward};
  return earshot_emitter_set_pose(scene_.get(), emitter, &pose, &last_message) == EARSHOT_OK;
}

bool NativeScene::configure_emitter(EarshotEmitter emitter, const std::string& name, const std::string& category,
                                    float gain_db, float inner_deg, float outer_deg, float outer_db,
                                    float outer_lowpass_hz) {
  const EarshotEmitterSettings settings{.size = sizeof(EarshotEmitterSettings),
                                        .gain_db = gain_db,
                                        .category = category.c_str(),
                                        .name = name.c_str(),
                                        .cone_inner_deg = inner_deg,
                                        .cone_outer_deg = outer_deg,
                                        .cone_outer_db = outer_db,
                                        .cone_outer_lowpass_hz = outer_lowpass_hz};
  return earshot_emitter_configure(scene_.get(), emitter, &settings, &last_message) == EARSHOT_OK;
}

void NativeScene::remove_emitter(EarshotEmitter emitter) {
  earshot_emitter_remove(scene_.get(), emitter, nullptr);
}

Dictionary NativeScene::heard(EarshotEmitter emitter) const {
  Dictionary values;
  EarshotHeard latest{.size = sizeof(EarshotHeard)};
  if (earshot_emitter_read(get(), emitter, listener_, &latest, nullptr) == 0) return values;
  const EarshotResult& result = latest.result;
  const auto put = [&](const char* key, const Variant& value) { values.variant.call("set", {key, value}); };
  put("status", int64_t{result.status});
  put("direction", result.acoustics.direction);
  put("distance_m", double{result.acoustics.distance_m});
  put("path_m", double{result.acoustics.path_m});
  put("occlusion_db", double{result.acoustics.occlusion_db});
  put("door_loss_db", double{result.acoustics.door_loss_db});
  put("dry_db", double{result.mix.dry_db});
  put("wet_db", double{result.mix.wet_db});
  put("decay_s", double{result.mix.decay_s});
  put("outdoorness", double{result.mix.outdoorness});
  return values;
}

}  // namespace earshot::godot
