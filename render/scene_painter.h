#pragma once

#include "render/gl_objects.h"
#include "render/line_painter.h"
#include "render/scene_view.h"

namespace earshot {

/// Draws the 3D part of a frame with OpenGL: the level's surfaces and outlines, the heatmap, the probes and the lines.
class ScenePainter {
 public:
  void draw(const SceneView& scene, std::span<const WorldLine> lines, float pixel_ratio);

 private:
  /// A mesh on the GPU. draw() uploads it again only when the mesh pointer or the colours change.
  struct UploadedMesh {
    std::shared_ptr<const Mesh> mesh;
    std::vector<Color> colors;
    GlVertices vertices;

    void draw(const std::shared_ptr<const Mesh>& wanted, const std::vector<Color>& wanted_colors);
  };

  /// Draws the surfaces, or copies them from an earlier frame that showed the same ones.
  void show_surfaces(const SceneView& scene);
  void draw_surfaces(const SceneView& scene);
  void draw_picture(const SceneView& scene, const SlicePicture& picture);
  void draw_outlines(const SceneView& scene, float pixel_ratio);
  void draw_hidden_highlight(const SceneView& scene);
  void draw_cut_lines(const SceneView& scene);
  void draw_probes(const SceneView& scene, float pixel_ratio);

  GlProgram surface_program_{"scene.vert", "surface.frag"};
  GlProgram picture_program_{"scene.vert", "heatmap.frag"};
  GlProgram dot_program_{"scene.vert", "dot.frag"};
  GlProgram tint_program_{"scene.vert", "tint.frag"};
  GlProgram outline_program_{"screen.vert", "outline.frag"};
  UploadedMesh level_;
  UploadedMesh grid_;
  UploadedMesh walkable_;
  UploadedMesh highlighted_;
  UploadedMesh picture_surface_;
  std::shared_ptr<const Image> picture_image_;
  GlTexture picture_texture_;
  GlVertices probes_;
  GlVertices screen_;
  GlDepthCopy depths_;
  GlFrameCopy kept_surfaces_;
  std::optional<SceneView> kept_scene_;  ///< The scene whose surfaces are kept.
  LinePainter lines_;
};

}  // namespace earshot
