#pragma once

#include "render/gl_objects.h"
#include "render/scene_view.h"

namespace earshot {

class ScenePainter {
 public:
  void draw(const SceneView& scene, float pixel_ratio);

 private:
  /// A mesh on the graphics card.
  struct Uploaded {
    std::shared_ptr<const Mesh> mesh;
    std::vector<Color> colors;
    GlVertices vertices;

    void draw(const std::shared_ptr<const Mesh>& wanted, const std::vector<Color>& wanted_colors);
  };

  void draw_surfaces(const SceneView& scene);
  void draw_heatmap(const SceneView& scene);
  void draw_probes(const SceneView& scene, float pixel_ratio);

  GlProgram surface_program_{"surface.frag"};
  GlProgram heatmap_program_{"heatmap.frag"};
  GlProgram dot_program_{"dot.frag"};
  Uploaded level_;
  Uploaded grid_;
  Uploaded walkable_;
  Uploaded heatmap_surface_;
  GlTexture heatmap_image_;
  GlVertices probes_;
};

}  // namespace earshot
