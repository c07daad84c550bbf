#pragma once

#include "widgets/scene/picking.h"
#include "widgets/viewport/drags.h"

namespace earshot {

/// Handles the left mouse button in the viewport: selecting, dragging, and drawing paths and volumes.
class Pointer {
 public:
  explicit Pointer(Session& session) : session_(session) {}

  void press(Vec2 pixel, Qt::KeyboardModifiers modifiers);
  void move(Vec2 pixel, Qt::KeyboardModifiers modifiers);
  void release();
  void double_click(Vec2 pixel);
  void leave() { pixel_.reset(); }

  /// Creates a volume from the clicked corners, if there are at least three, and returns to the select tool.
  void finish_outline();
  void forget_outline() { outline_.clear(); }

  /// Cancels the current drag. Returns whether there was one.
  bool cancel();

  /// Returns the pointer's position, or nullopt while the pointer is outside the viewport.
  [[nodiscard]] std::optional<Vec2> pixel() const { return pixel_; }

  /// Draws the gizmo, the slice's handle, the axis gizmo, the unfinished outline and the current drag.
  void draw(Overlay& overlay) const;

 private:
  /// A press becomes a drag once the pointer has moved, and is a click otherwise.
  struct Press {
    Vec2 pixel;
    std::function<std::unique_ptr<Drag>()> start_drag;
    std::function<void()> click;
  };

  [[nodiscard]] bool is_on_slice_handle(Vec2 pixel) const;
  Press press_on_marker(const Marker& marker, Vec2 pixel, bool adds);
  Press press_on_nothing(Vec2 pixel, bool adds);
  void add_path_point(Vec2 pixel);
  void add_outline_corner(Vec2 pixel);

  Session& session_;
  std::optional<Vec2> pixel_;
  std::optional<Press> press_;
  std::unique_ptr<Drag> drag_;
  std::vector<Vec3> outline_;  ///< The corners of the volume that is being drawn.
};

}  // namespace earshot
