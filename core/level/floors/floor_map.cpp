#include "core/level/floors/floor_map.h"

#include <algorithm>

namespace earshot {

FloorMap::FloorMap(const WalkableSurface& surface) : cell_m_(surface.cell_m) {
  for (const WalkableSurface::Island& island : surface.islands) {
    squares_.insert(squares_.end(), island.begin(), island.end());
  }
  std::ranges::sort(squares_, {}, [](const FloorSquare& square) {
    return std::tuple(square.size_m, square.middle.z, square.middle.x);
  });
}

FloorMap::Column FloorMap::column_of(Vec3 point, float size_m) const {
  const Int3 number = Lattice{Vec3(-cell_m_ / 2), size_m}.point_below(point);
  return {size_m, number.z, number.x};
}

std::optional<Vec3> FloorMap::nearest(Vec3 feet) const {
  if (squares_.empty()) return std::nullopt;
  const auto nearest_on = [&](const FloorSquare& square) {
    const float reach_m = (square.size_m - cell_m_) / 2;
    return square.under(glm::clamp(feet, square.middle - reach_m, square.middle + reach_m));
  };
  return nearest_on(*std::ranges::min_element(
      squares_, {}, [&](const FloorSquare& square) { return glm::distance(nearest_on(square), feet); }));
}

std::optional<Vec3> FloorMap::step_to(Vec3 feet) const {
  if (squares_.empty()) return std::nullopt;
  for (const float size_m : {squares_.front().size_m, squares_.back().size_m}) {
    const auto column = std::ranges::equal_range(squares_, column_of(feet, size_m), {}, [&](const FloorSquare& square) {
      return column_of(square.middle, square.size_m);
    });
    for (const FloorSquare& square : column) {
      if (std::abs(square.under(feet).y - feet.y) <= square.step_m()) return square.under(feet);
    }
  }
  return std::nullopt;
}

Vec3 FloorMap::walk(Vec3 feet, Vec3 move) const {
  if (squares_.empty()) return feet;
  // Move less than one square at a time, and along one axis at a time, so that no step passes through a wall.
  const int steps = static_cast<int>(2 * glm::length(move) / cell_m_) + 1;
  for (int step = 0; step < steps; ++step) {
    for (const Vec3 axis : {Vec3(1, 0, 0), Vec3(0, 0, 1)}) {
      feet = step_to(feet + axis * move / static_cast<float>(steps)).value_or(feet);
    }
  }
  return feet;
}

Mesh FloorMap::to_mesh() const {
  std::vector<FloorSquare> rows = squares_;
  std::ranges::sort(rows, {}, [](const FloorSquare& square) {
    return std::tuple(square.size_m, square.middle.z, square.middle.y, square.middle.x);
  });
  Mesh mesh{{}, {}, {"walkable"}};
  for (auto first = rows.begin(); first != rows.end();) {
    auto last = std::adjacent_find(first, rows.end(), [](const FloorSquare& one, const FloorSquare& next) {
      return next != FloorSquare{one.middle + Vec3(one.size_m, 0, 0), one.size_m, one.slope};
    });
    if (last == rows.end()) --last;
    const float size_m = first->size_m;
    const Vec3 corner = first->under(first->middle - size_m / 2) + 0.03F * world_up;
    mesh.add_quad(corner, size_m * Vec3(0, first->slope.y, 1),
                  (last->middle.x - first->middle.x + size_m) * Vec3(1, first->slope.x, 0));
    first = last + 1;
  }
  return mesh;
}

}  // namespace earshot
