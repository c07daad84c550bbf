#pragma once

#include <QOpenGLWidget>

#include "render/renderer.h"
#include "widgets/scene/scenery.h"
#include "widgets/viewport/grid_view.h"
#include "widgets/viewport/navigation.h"
#include "widgets/viewport/pointer.h"

namespace earshot {

/// The 3D view. It draws a frame only when something in it has changed.
class Viewport : public QOpenGLWidget {
 public:
  explicit Viewport(Session& session);
  ~Viewport() override;

  /// Handles Esc by cancelling the first of these that is active: the drag, the tool, the visit, the selection.
  void escape();

  /// Returns the pointer's position, or the viewport's centre if the pointer is outside the viewport.
  [[nodiscard]] Vec2 aim() const { return pointer_.pixel().value_or(session_.view.camera().size_px / 2.0F); }

  /// Is called with the cause if the view cannot draw.
  std::function<void(const std::string&)> on_failure;

 protected:
  void initializeGL() override;
  void paintGL() override;
  bool event(QEvent* event) override;

 private:
  bool handle_mouse(const QMouseEvent& event);
  /// Selects what is under the pixel, and opens a menu with the widget's actions.
  void show_menu(Vec2 pixel);
  [[nodiscard]] std::string hint() const;
  void release_renderer();

  Session& session_;
  Navigation navigation_;
  Pointer pointer_;
  GridView grid_;
  Scenery scenery_;
  std::unique_ptr<Renderer> renderer_;
};

}  // namespace earshot
