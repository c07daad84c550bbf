#pragma once

#include <QElapsedTimer>
#include <QKeyEvent>
#include <QTimer>

#include "widgets/model/session.h"

namespace earshot {

/// Moves the camera: flying, orbiting and panning, and walking as the listener.
class Navigation : public QObject {
 public:
  explicit Navigation(Session& session);

  /// The handlers that return a bool return whether they consumed the event.
  bool press(Qt::MouseButton button, Qt::KeyboardModifiers modifiers, Vec2 pixel);
  bool move(Vec2 pixel);
  bool release(Qt::MouseButton button);
  void turn_wheel(float notches, Vec2 pixel);
  bool press_key(const QKeyEvent& event);
  void release_key(const QKeyEvent& event);
  void release_all();

  /// While flying or walking, the movement keys are not shortcuts.
  [[nodiscard]] bool wants_key(const QKeyEvent& event) const;
  [[nodiscard]] bool is_flying() const { return motion_ == Motion::look; }
  /// Returns whether the last press of a button neither dragged nor flew the camera.
  [[nodiscard]] bool was_click() const { return dragged_px_ < 4 && !walk_; }
  [[nodiscard]] float fly_speed_m_s() const { return fly_speed_m_s_; }

 private:
  enum class Motion : uint8_t { none, look, orbit, pan };
  struct Walk {
    Camera camera_before;
    Vec3 feet;
    bool has_moved = false;
  };

  void follow_tool();
  void start_walking();
  void stop_walking();
  void set_camera(const Camera& camera);
  void advance();

  Session& session_;
  Motion motion_ = Motion::none;
  Qt::MouseButton button_ = Qt::NoButton;
  Vec2 last_pixel_{0};
  float dragged_px_ = 0;
  std::set<int> held_keys_;
  float fly_speed_m_s_ = 8;
  std::optional<Walk> walk_;
  QElapsedTimer since_advance_;
  QTimer timer_;
};

}  // namespace earshot
