#pragma once

#include "render/gl_objects.h"
#include "render/overlay.h"
#include "render/scene_view.h"

namespace earshot {

/// Draws lines of a fixed width on the screen, which OpenGL 3.3 does not offer itself.
class LinePainter {
 public:
  /// Draws the lines against the depth buffer. Where a surface hides a line, it has `hidden_opacity`.
  void draw(const Camera& camera, std::span<const WorldLine> lines, float hidden_opacity);

 private:
  GlProgram program_{"screen.vert", "line.frag"};
  GlVertices vertices_;
};

}  // namespace earshot
