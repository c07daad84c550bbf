#pragma once

#include <memory>

#include "render/heatmap_layer.h"

namespace earshot {

/// Hides what is on one side of a plane, so that interiors can be seen.
struct Cutaway {
  Vec3 normal{0};  ///< Toward what is hidden. Zero hides nothing.
  float distance_m = 0;

  [[nodiscard]] bool hides(Vec3 point) const { return glm::dot(normal, point) > distance_m; }
};

struct Dot {
  Vec3 position{0};
  Color color{255};
};

/// One frame of the world, as plain data. Meshes are sent to the graphics card again only when a pointer changes.
struct SceneView {
  static constexpr Color grid_color{132, 176, 214, 255};
  static constexpr Color walkable_color{70, 230, 150, 170};

  Camera camera;
  Cutaway cutaway;
  std::shared_ptr<const Mesh> level;
  std::vector<Color> material_colors;
  std::shared_ptr<const Mesh> walkable;
  std::vector<Color> walkable_colors{walkable_color};
  std::shared_ptr<const Mesh> grid;  ///< Takes the level's place inside `grid_bounds`.
  Box grid_bounds;
  Lattice grid_corners;
  std::shared_ptr<const HeatmapLayer> heatmap;
  Vec3 heatmap_offset{0};
  float heatmap_opacity = 1;
  std::vector<Dot> probes;
};

}  // namespace earshot
