#pragma once

#include "core/runtime/api/c_api.h"
#include "core/runtime/api/earshot_scene.h"
#include "tests/support/expect.h"

namespace earshot {

inline EarshotWorld world_of(const Bake& bake, const DesignData& design = {}) {
  EarshotWorld world{std::make_shared<World>(bake)};
  world.shared->set_design(design);
  return world;
}

inline Vec3 vec3_of(EarshotVector vector) {
  return {vector.x, vector.y, vector.z};
}

/// A scene of the C API with one listener. Each function expects its call to succeed.
class GameScene {
 public:
  static constexpr float frame_s = 1.0F / 60;

  explicit GameScene(const EarshotPose& ears, EarshotSceneSettings settings = {}) {
    settings.size = sizeof settings;
    expect_ok(earshot_scene_open(&settings, &scene, &message));
    expect_ok(earshot_listener_add(scene, &ears, &listener, &message));
  }
  GameScene(const GameScene&) = delete;
  GameScene& operator=(const GameScene&) = delete;
  ~GameScene() { earshot_scene_close(scene); }

  void expect_ok(EarshotCode code) const { EXPECT_EQ(code, EARSHOT_OK) << message.text; }

  EarshotLevel add_level(EarshotWorld world, const EarshotTransform& transform = {}) {
    EarshotLevel level = 0;
    expect_ok(earshot_scene_add_level(scene, &world, &transform, &level, &message));
    return level;
  }
  EarshotEmitter add_emitter(const EarshotPose& pose, EarshotEmitterSettings settings = {}) {
    settings.size = sizeof settings;
    EarshotEmitter emitter = 0;
    expect_ok(earshot_emitter_add(scene, &pose, &settings, &emitter, &message));
    return emitter;
  }
  void move_listener(const EarshotPose& pose) {
    expect_ok(earshot_listener_set_pose(scene, listener, &pose, &message));
  }
  void move(EarshotEmitter emitter, const EarshotPose& pose) {
    expect_ok(earshot_emitter_set_pose(scene, emitter, &pose, &message));
  }
  void update(float step_s = frame_s, float budget_ms = infinity) {
    expect_ok(earshot_scene_update(scene, step_s, budget_ms, &message));
  }

  [[nodiscard]] EarshotHeard heard(EarshotEmitter emitter) const {
    EarshotHeard result{sizeof result};
    EXPECT_EQ(earshot_emitter_read(scene, emitter, listener, &result, nullptr), 1);
    return result;
  }
  [[nodiscard]] bool has_result(EarshotEmitter emitter) const {
    return earshot_emitter_read(scene, emitter, listener, nullptr, nullptr) != 0;
  }
  [[nodiscard]] EarshotSceneStats stats() const {
    EarshotSceneStats latest{sizeof latest};
    earshot_scene_stats(scene, &latest);
    return latest;
  }

  EarshotScene* scene = nullptr;
  EarshotListener listener = 0;
  EarshotMessage message{};
};

}  // namespace earshot
