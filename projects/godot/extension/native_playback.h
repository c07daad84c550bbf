#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <utility>

#include "earshot_renderer.h"
#include "projects/godot/extension/godot_interface.h"

namespace earshot::godot {

/// What a renderer shares with its playback. Godot can keep a playback after the renderer has gone.
struct RenderLink {
  std::atomic<EarshotRenderer*> renderer = nullptr;
  std::atomic<uint64_t> mixed_frames = 0;
};

/// The AudioStreamPlayback through which Godot's mixer pulls Earshot's renderer, on Godot's audio thread.
class NativePlayback {
 public:
  static constexpr const char* class_name = "EarshotNativePlayback";
  static constexpr const char* base_name = "AudioStreamPlayback";
  static VirtualMethod find_virtual(const void* name);

  explicit NativePlayback(std::shared_ptr<RenderLink> link = std::make_shared<RenderLink>()) : link_(std::move(link)) {}

 private:
  static void mix(void* instance, Arguments arguments, void* result);

  std::shared_ptr<RenderLink> link_;
  std::atomic<bool> is_playing_ = false;
};

}  // namespace earshot::godot
