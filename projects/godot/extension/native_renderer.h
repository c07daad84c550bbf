#pragma once

#include <cstdint>
#include <map>
#include <memory>

#include "earshot_renderer.h"
#include "projects/godot/extension/native_playback.h"
#include "projects/godot/extension/sound_feed.h"
#include "projects/godot/extension/variant.h"

namespace earshot::godot {

/// An EarshotRenderer as an AudioStream, which one AudioStreamPlayer may play. A method that returns false or the
/// handle 0 leaves the cause in the `last_message`. Any thread may open it and load reverbs. The other methods belong
/// to the main thread.
class NativeRenderer {
 public:
  static constexpr const char* class_name = "EarshotNativeRenderer";
  static constexpr const char* base_name = "AudioStream";
  static void register_class();
  static VirtualMethod find_virtual(const void* name);

  ~NativeRenderer() { close(); }

 private:
  bool open(const Object& scene, bool is_binaural, uint64_t rate_hz, bool has_limiter, const PackedBytes& render_data);
  /// If the stream has been played, the caller must hold AudioServer's lock.
  void close();
  bool load_reverbs(const PackedBytes& render_data);
  [[nodiscard]] bool needs_reverbs() const;
  [[nodiscard]] uint64_t mixed_frames() const { return link_->mixed_frames; }

  EarshotVoice play(EarshotEmitter emitter, const Object& playback, bool is_stereo, bool has_travel_delay);
  void steer(EarshotVoice voice, float pitch_scale, bool is_paused);
  void stop(EarshotVoice voice);
  [[nodiscard]] bool is_playing(EarshotVoice voice) const;
  /// Releases the playbacks of the voices that have ended. Call it after each update of the scene.
  void release_ended();

  std::shared_ptr<RenderLink> link_ = std::make_shared<RenderLink>();
  std::map<EarshotVoice, std::unique_ptr<SoundFeed>> feeds_;
  uint32_t rate_hz_ = 0;
};

}  // namespace earshot::godot
