#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "earshot_link.h"
#include "projects/godot/extension/variant.h"

namespace earshot::godot {

/// An EarshotScene with one listener, for scripts. A method that returns false or the handle 0 leaves the cause in the
/// `last_message`.
class NativeScene {
 public:
  static constexpr const char* class_name = "EarshotNativeScene";
  static constexpr const char* base_name = "RefCounted";
  static void register_class();

  [[nodiscard]] EarshotScene* get() const { return scene_.get(); }
  [[nodiscard]] EarshotListener listener() const { return listener_; }

 private:
  bool open();
  bool update(float step_s, float budget_ms);

  /// Opens the live link in place of any that is open. A port of 0 selects any free one. Returns the port, or 0.
  uint64_t open_link(const std::string& address, uint64_t port, const std::string& secret,
                     const std::string& game_name);
  void close_link() { link_.reset(); }
  bool start_capture(const std::string& path);
  bool stop_capture();

  EarshotLevel add_level(const Object& world, EarshotVector position, EarshotQuaternion rotation);
  bool move_level(EarshotLevel level, EarshotVector position, EarshotQuaternion rotation);
  void remove_level(EarshotLevel level);
  bool set_door(const std::string& name, float openness);
  bool set_state(const std::string& name, bool is_on, bool at_once);

  bool move_listener(EarshotVector position, EarshotVector forward, EarshotVector up);
  EarshotEmitter add_emitter(EarshotVector position);
  bool move_emitter(EarshotEmitter emitter, EarshotVector position, EarshotVector forward);
  bool configure_emitter(EarshotEmitter emitter, const std::string& name, const std::string& category, float gain_db,
                         float inner_deg, float outer_deg, float outer_db, float outer_lowpass_hz);
  void remove_emitter(EarshotEmitter emitter);
  /// Returns how the listener hears an emitter, or an empty dictionary if there is no result yet.
  [[nodiscard]] Dictionary heard(EarshotEmitter emitter) const;

  std::unique_ptr<EarshotScene, void (*)(EarshotScene*)> scene_{nullptr, earshot_scene_close};
  EarshotListener listener_ = 0;
  std::unique_ptr<EarshotLink, void (*)(EarshotLink*)> link_{nullptr, earshot_link_close};
  std::unique_ptr<EarshotCapture, void (*)(EarshotCapture*)> capture_{
      nullptr, [](EarshotCapture* capture) { earshot_capture_close(capture, nullptr); }};
};

}  // namespace earshot::godot
