#include "core/level/floor_map.h"

#include <algorithm>
#include <tuple>

namespace earshot {
namespace {

/// Squares are centred on whole multiples of their size.
int square_number(float coordinate_m, float cell_m) {
  return static_cast<int>(std::lround(coordinate_m / cell_m));
}

}  // namespace

FloorMap::FloorMap(const WalkableSurface& surface) : cell_m_(surface.cell_m) {
  for (const WalkableSurface::Island& island : surface.islands) {
    for (const Vec3 middle : island) {
      squares_.push_back({square_number(middle.z, cell_m_), square_number(middle.x, cell_m_), middle.y});
    }
  }
  std::ranges::sort(squares_, {}, [](const Square& square) { return std::tuple(square.z, square.x); });
}

Vec3 FloorMap::middle_of(const Square& square) const {
  return {static_cast<float>(square.x) * cell_m_, square.height_m, static_cast<float>(square.z) * cell_m_};
}

std::optional<Vec3> FloorMap::nearest(Vec3 feet) const {
  if (squares_.empty()) return std::nullopt;
  return middle_of(
      std::ranges::min(squares_, {}, [&](const Square& square) { return glm::distance(middle_of(square), feet); }));
}

std::optional<Vec3> FloorMap::step_to(Vec3 feet) const {
  const auto column =
      std::ranges::equal_range(squares_, std::pair(square_number(feet.z, cell_m_), square_number(feet.x, cell_m_)), {},
                               [](const Square& square) { return std::pair(square.z, square.x); });
  for (const Square& square : column) {
    if (std::abs(square.height_m - feet.y) <= climb_m + 0.06F) return Vec3(feet.x, square.height_m, feet.z);
  }
  return std::nullopt;
}

Vec3 FloorMap::walk(Vec3 feet, Vec3 move) const {
  if (squares_.empty()) return feet;
  // Less than a square at a time, and one axis at a time, so that no wall is jumped.
  const int steps = static_cast<int>(2 * glm::length(move) / cell_m_) + 1;
  for (int step = 0; step < steps; ++step) {
    for (const Vec3 axis : {Vec3(1, 0, 0), Vec3(0, 0, 1)}) {
      feet = step_to(feet + axis * move / static_cast<float>(steps)).value_or(feet);
    }
  }
  return feet;
}

Mesh FloorMap::to_mesh() const {
  std::vector<Square> rows = squares_;
  std::ranges::sort(rows, {}, [](const Square& square) { return std::tuple(square.z, square.height_m, square.x); });
  Mesh mesh{{}, {}, {"walkable"}};
  for (auto first = rows.begin(); first != rows.end();) {
    auto last = std::adjacent_find(first, rows.end(), [](const Square& one, const Square& next) {
      return next.z != one.z || next.height_m != one.height_m || next.x != one.x + 1;
    });
    if (last == rows.end()) --last;
    mesh.add_quad(middle_of(*first) + Vec3(-cell_m_ / 2, 0.03F, -cell_m_ / 2), {0, 0, cell_m_},
                  {static_cast<float>(last->x - first->x + 1) * cell_m_, 0, 0});
    first = last + 1;
  }
  return mesh;
}

}  // namespace earshot
