#include "core/level/floors/walkable.h"

#include <atomic>
#include <numeric>

#include "core/level/floors/floor_tile.h"
#include "core/level/parallel.h"

namespace earshot {
namespace {

constexpr float finest_cell_m = 0.25F;
constexpr size_t max_tiles = 300'000;
constexpr size_t max_fine_tiles = 12'000;
/// An island is dropped as a railing or the top of a wall if its inner squares, those with at least three neighbours,
/// have less area than this.
constexpr float least_inner_area_m2 = 0.25F;

/// Returns the cell size, which is doubled as often as needed to keep memory bounded on a very large or detailed level.
float cell_size_m(const Level& level) {
  for (float cell_m = finest_cell_m;; cell_m *= 2) {
    const FloorTiler tiler(level, cell_m);
    const IndexBox& tiles = tiler.tiles();
    if (tiles.count() <= max_fine_tiles) return cell_m;
    if (tiles.count() > max_tiles) continue;
    std::atomic<size_t> fine_tiles = 0;
    for_each_in_parallel(tiles.count(), [&](size_t tile) {
      if (tiler.needs_fine_cells(tiles.point_at(tile))) ++fine_tiles;
    });
    if (fine_tiles <= max_fine_tiles) return cell_m;
  }
}

/// Groups squares into islands with union-find. It joins neighbours that a person can step between, both within a tile
/// and across tile edges.
class IslandFinder {
 public:
  IslandFinder(const FloorTiler& tiler, const std::vector<FloorTile>& tiles) : tiler_(tiler), tiles_(tiles) {
    for (const FloorTile& tile : tiles) firsts_.push_back(firsts_.back() + static_cast<uint32_t>(tile.rooms.size()));
    parents_.resize(firsts_.back());
    std::iota(parents_.begin(), parents_.end(), 0);
    neighbour_counts_.resize(parents_.size());
    for (size_t tile = 0; tile < tiles.size(); ++tile) {
      for (int axis = 0; axis < 2; ++axis) {
        join_within(tile, axis);
        join_with_next(tile, axis);
      }
    }
  }

  std::vector<WalkableSurface::Island> islands() {
    std::vector<float> inner_areas_m2(parents_.size());
    for_each_square([&](uint32_t number, const FloorSquare& square) {
      if (neighbour_counts_[number] >= 3) inner_areas_m2[root_of(number)] += square.area_m2();
    });
    std::vector<WalkableSurface::Island> islands;
    std::vector<uint32_t> places(parents_.size(), no_island);
    for_each_square([&](uint32_t number, const FloorSquare& square) {
      const uint32_t root = root_of(number);
      if (inner_areas_m2[root] < least_inner_area_m2) return;
      if (places[root] == no_island) {
        places[root] = static_cast<uint32_t>(islands.size());
        islands.emplace_back();
      }
      islands[places[root]].push_back(square);
    });
    return islands;
  }

 private:
  static constexpr uint32_t no_island = ~uint32_t{0};

  /// Visits the squares on which a person can stand upright. The lower ones only join islands.
  template <typename Visit>
  void for_each_square(const Visit& visit) const {
    uint32_t number = 0;
    for (const FloorTile& tile : tiles_) {
      for (const FloorTile::Room& room : tile.rooms) {
        if (room.ceiling_y - room.floor.middle.y >= tiler_.standing_height_m()) visit(number, room.floor);
        ++number;
      }
    }
  }

  /// Returns the union-find root of a square, which is the lowest-numbered square of its island.
  uint32_t root_of(uint32_t number) {
    while (parents_[number] != number) number = parents_[number] = parents_[parents_[number]];
    return number;
  }

  static Int2 column_at(int axis, int along, int across) {
    return axis == 0 ? Int2(along, across) : Int2(across, along);
  }

  void join_within(size_t tile, int axis) {
    const int columns = tiles_[tile].columns;
    for (int across = 0; across < columns; ++across) {
      for (int along = 1; along < columns; ++along) {
        join_columns(tile, column_at(axis, along - 1, across), tile, column_at(axis, along, across));
      }
    }
  }

  void join_with_next(size_t tile, int axis) {
    const Int3 next_place = tiler_.tiles().point_at(tile) + Int3(1 - axis, 0, axis);
    if (!tiler_.tiles().contains(next_place)) return;
    const size_t next = tiler_.tiles().offset_of(next_place);
    const int columns = tiles_[tile].columns;
    const int next_columns = tiles_[next].columns;
    if (columns == 0 || next_columns == 0) return;
    const int finest = std::max(columns, next_columns);
    for (int across = 0; across < finest; ++across) {
      join_columns(tile, column_at(axis, columns - 1, across * columns / finest), next,
                   column_at(axis, 0, across * next_columns / finest));
    }
  }

  void join_columns(size_t tile, Int2 column, size_t other_tile, Int2 other_column) {
    const auto [first, end] = tiles_[tile].column(column);
    const auto [other_first, other_end] = tiles_[other_tile].column(other_column);
    for (uint32_t room = first; room < end; ++room) {
      for (uint32_t other = other_first; other < other_end; ++other) {
        if (can_step(tiles_[tile].rooms[room], tiles_[other_tile].rooms[other])) {
          join(firsts_[tile] + room, firsts_[other_tile] + other);
        }
      }
    }
  }

  [[nodiscard]] bool can_step(const FloorTile::Room& one, const FloorTile::Room& other) const {
    const FloorSquare& a = one.floor;
    const FloorSquare& b = other.floor;
    const Vec3 edge = glm::mix(a.middle, b.middle, a.size_m / (a.size_m + b.size_m));
    return std::abs(a.under(edge).y - b.under(edge).y) <= std::max(a.step_m(), b.step_m()) &&
           std::min(one.ceiling_y, other.ceiling_y) - std::max(a.middle.y, b.middle.y) >= tiler_.passing_height_m();
  }

  void join(uint32_t one, uint32_t other) {
    ++neighbour_counts_[one];
    ++neighbour_counts_[other];
    const auto [first, second] = std::minmax({root_of(one), root_of(other)});
    parents_[second] = first;
  }

  const FloorTiler& tiler_;
  const std::vector<FloorTile>& tiles_;
  std::vector<uint32_t> firsts_{0};
  std::vector<uint32_t> parents_;
  std::vector<uint8_t> neighbour_counts_;
};

}  // namespace

bool is_too_steep(const Triangle& triangle) {
  const Vec3 area = area_vector(triangle);
  return std::abs(area.y) < std::cos(glm::radians(steepest_slope_deg)) * glm::length(area);
}

WalkableSurface find_walkable_surface(const Level& level) {
  const float cell_m = cell_size_m(level);
  const FloorTiler tiler(level, cell_m);
  std::vector<FloorTile> tiles(tiler.tiles().count());
  for_each_in_parallel(tiles.size(), [&](size_t tile) { tiles[tile] = tiler.make(tiler.tiles().point_at(tile)); });
  return {cell_m, IslandFinder(tiler, tiles).islands()};
}

}  // namespace earshot
