#pragma once

#include <memory>

#include "render/cutaway.h"
#include "render/heatmap_layer.h"

namespace earshot {

struct Dot {
  Vec3 position{0};
  Color color{255};
};

/// A picture that lies on a slice.
struct SlicePicture {
  Slice slice;
  std::shared_ptr<const Image> image;
  std::shared_ptr<const Mesh> surface;
  Vec3 offset{0};
  float opacity = 1;
};

/// The 3D content of one frame, as plain data. A mesh is uploaded to the GPU again only when its pointer or its colours
/// change.
struct SceneView {
  static constexpr Color grid_color{132, 176, 214, 255};
  static constexpr Color highlight_color{255, 150, 50, 255};
  static constexpr Color walkable_color{70, 230, 150, 170};

  Camera camera;
  Cutaway cutaway;
  std::shared_ptr<const Mesh> level;
  std::vector<Color> material_colors;
  std::shared_ptr<const Mesh> walkable;
  std::vector<Color> walkable_colors{walkable_color};
  std::shared_ptr<const Mesh> grid;  ///< The voxel grid's surface, drawn instead of the level inside `grid_bounds`.
  Box grid_bounds;
  Lattice grid_corners;
  std::optional<SlicePicture> picture;
  std::vector<Dot> probes;
  Vec3 background{0.09F, 0.098F, 0.114F};
  /// Surfaces fade into the background over the few metres below this height, so that lower storeys recede.
  float floor_y = -max_coordinate_m;
  bool has_outlines = true;  ///< Whether creases and silhouettes are outlined, and corners are shaded.
  /// The selected surfaces. They also show faintly where they are cut away or behind others.
  std::shared_ptr<const Mesh> highlighted;
  std::shared_ptr<const std::vector<Line>> cut_lines;
  float hidden_line_opacity = 0.22F;  ///< The opacity of the overlay's lines where they are behind a surface.
};

}  // namespace earshot
