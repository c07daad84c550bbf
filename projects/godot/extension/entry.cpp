// The one function that Godot calls in the library. addons/earshot/earshot.gdextension names it.
#include "projects/godot/extension/last_message.h"
#include "projects/godot/extension/native_class.h"
#include "projects/godot/extension/native_playback.h"
#include "projects/godot/extension/native_renderer.h"
#include "projects/godot/extension/native_scene.h"
#include "projects/godot/extension/native_world.h"

#ifdef _WIN32
#define EARSHOT_GODOT_EXPORT __declspec(dllexport)
#else
#define EARSHOT_GODOT_EXPORT __attribute__((visibility("default")))
#endif

namespace earshot::godot {
namespace {

void begin_stage(void* /*user*/, Stage stage) {
  if (stage != Stage::scene) return;
  NativeClass<NativeMessage>().method<&NativeMessage::text>("text");
  const NativeClass<NativePlayback> playback_class;
  NativeWorld::register_class();
  NativeScene::register_class();
  NativeRenderer::register_class();
}

void end_stage(void* /*user*/, Stage stage) {
  // Godot's audio server frees its last playbacks after the scene stage has ended, so the classes stay until the end.
  if (stage != Stage::core) return;
  NativeClass<NativeRenderer>::unregister();
  NativeClass<NativeScene>::unregister();
  NativeClass<NativeWorld>::unregister();
  NativeClass<NativePlayback>::unregister();
  NativeClass<NativeMessage>::unregister();
}

}  // namespace

extern "C" EARSHOT_GODOT_EXPORT Bool earshot_godot_start(FunctionFinder find, void* library,
                                                         Initialization* initialization) {
  *initialization = {Stage::scene, nullptr, begin_stage, end_stage};
  return load_interface(find, library) ? 1 : 0;
}

}  // namespace earshot::godot
