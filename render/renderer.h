#pragma once

#include "render/overlay.h"
#include "render/scene_view.h"

namespace earshot {

class OverlayPainter;
class ScenePainter;

/// Draws into the current framebuffer. The same OpenGL 3.3 context must be current for all its life.
class Renderer {
 public:
  using GlFunction = void (*)();
  using GlLoader = GlFunction (*)(const char* name);

  explicit Renderer(GlLoader loader);
  Renderer(const Renderer&) = delete;
  Renderer& operator=(const Renderer&) = delete;
  ~Renderer();

  /// `pixel_ratio` is the framebuffer's pixels to one of the camera's.
  void draw(const SceneView& scene, const Overlay& overlay, float pixel_ratio);

 private:
  std::unique_ptr<ScenePainter> scene_painter_;
  std::unique_ptr<OverlayPainter> overlay_painter_;
};

}  // namespace earshot
