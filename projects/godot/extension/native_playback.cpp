#include "projects/godot/extension/native_playback.h"

#include <algorithm>

#include "projects/godot/extension/variant.h"

namespace earshot::godot {

VirtualMethod NativePlayback::find_virtual(const void* name) {
  if (Name("_mix").is(name)) return mix;
  if (Name("_start").is(name))
    return [](void* self, Arguments, void*) { static_cast<NativePlayback*>(self)->is_playing_ = true; };
  if (Name("_stop").is(name))
    return [](void* self, Arguments, void*) { static_cast<NativePlayback*>(self)->is_playing_ = false; };
  if (Name("_is_playing").is(name)) {
    return [](void* self, Arguments, void* result) {
      *static_cast<bool*>(result) = static_cast<NativePlayback*>(self)->is_playing_;
    };
  }
  // Godot requires this method, but a live mix has no position.
  if (Name("_get_playback_position").is(name))
    return [](void*, Arguments, void* result) { *static_cast<double*>(result) = 0; };
  return nullptr;
}

void NativePlayback::mix(void* instance, Arguments arguments, void* result) {
  RenderLink& link = *static_cast<NativePlayback*>(instance)->link_;
  float* left_and_right = *static_cast<float* const*>(arguments[0]);
  const int64_t frames = *static_cast<const int64_t*>(arguments[2]);
  if (EarshotRenderer* renderer = link.renderer) {
    earshot_renderer_render(renderer, left_and_right, frames);
  } else {
    std::fill_n(left_and_right, 2 * frames, 0.0F);
  }
  link.mixed_frames += frames;
  *static_cast<int64_t*>(result) = frames;
}

}  // namespace earshot::godot
