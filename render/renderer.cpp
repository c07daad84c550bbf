#include "render/renderer.h"

#include "core/base/error.h"
#include "render/overlay_painter.h"
#include "render/scene_painter.h"

namespace earshot {

Renderer::Renderer(GlLoader loader) {
  if (gladLoadGL(loader) == 0 || GLAD_GL_VERSION_3_3 == 0) throw Error("the graphics driver does not offer OpenGL 3.3");
  scene_painter_ = std::make_unique<ScenePainter>();
}

Renderer::~Renderer() = default;

void Renderer::draw(const SceneView& scene, const Overlay& overlay, float pixel_ratio) {
  scene_painter_->draw(scene, overlay.lines, pixel_ratio);
  // The overlay's font is rasterised for one pixel ratio, which changes when the window moves to another screen.
  if (!overlay_painter_ || overlay_painter_->pixel_ratio() != pixel_ratio) {
    overlay_painter_.reset();
    overlay_painter_ = std::make_unique<OverlayPainter>(pixel_ratio);
  }
  overlay_painter_->draw(overlay, scene.camera.size_px);
}

}  // namespace earshot
