#pragma once

#include <optional>

#include "core/level/mesh_file.h"
#include "core/level/walkable.h"

namespace earshot {

/// A walkable surface arranged for looking things up in.
class FloorMap {
 public:
  explicit FloorMap(const WalkableSurface& surface = {});

  /// The middle of the nearest square, if there is any.
  [[nodiscard]] std::optional<Vec3> nearest(Vec3 feet) const;

  /// Where feet that stand on the surface get to when they try to move: up and down steps, and sliding along walls.
  [[nodiscard]] Vec3 walk(Vec3 feet, Vec3 move) const;

  /// The surface as strips, to be drawn.
  [[nodiscard]] Mesh to_mesh() const;

 private:
  struct Square {
    int z;
    int x;
    float height_m;
  };

  [[nodiscard]] std::optional<Vec3> step_to(Vec3 feet) const;
  [[nodiscard]] Vec3 middle_of(const Square& square) const;

  float cell_m_;
  std::vector<Square> squares_;  ///< By z, then x.
};

}  // namespace earshot
