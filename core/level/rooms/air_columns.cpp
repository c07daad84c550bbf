#include "core/level/rooms/air_columns.h"

#include <algorithm>
#include <numeric>

#include "core/level/parallel.h"
#include "core/level/rooms/roofed_tiles.h"

namespace earshot {
namespace {

constexpr int tile_side = ColumnGrid::tile_columns;
constexpr float lowest_span_m = 0.02F;

/// The spans of one tile's columns, and what blocks the links that lead from them along +X and +Z.
class SampledTile {
 public:
  SampledTile() = default;
  SampledTile(const Geometry& geometry, const ColumnGrid& grid, ColumnGrid::TileKey key)
      : first_(ColumnGrid::first_column_of(key)) {
    const glm::dvec3 origin = grid.point_on(first_, 0);
    const glm::dvec3 cell(grid.cell_m, 1, grid.cell_m);
    geometry.for_each_near({grid.point_on(first_, -sky_height_m), grid.point_on(first_ + tile_side, sky_height_m)},
                           [&](const Triangle& triangle) {
                             Corners corners{};
                             for (size_t corner = 0; corner < 3; ++corner)
                               corners[corner] = (glm::dvec3(triangle[corner]) - origin) / cell;
                             const Vec3 normal = area_vector(triangle);
                             const bool is_upright = std::abs(normal.y) < 0.25F * glm::length(normal);
                             const Vec2 slope = is_upright ? Vec2(0) : -Vec2(normal.x, normal.z) / normal.y;
                             for (const int axis : {0, 2}) add_rows(corners, axis, slope);
                           });
    std::ranges::sort(blocks_, {}, [](const Block& block) { return std::pair(block.link, block.bottom_y); });
    make_spans();
  }

  std::vector<AirSpan> spans;
  std::vector<uint32_t> starts{0};  ///< The index of each column's first span, and then the total.

  /// Calls `visit(bottom_y, top_y)` for each free piece of a range of heights on one link.
  template <typename Visit>
  void for_each_gap(Int2 column, int axis, float bottom_y, float top_y, const Visit& visit) const {
    for (const Block& block : std::ranges::equal_range(blocks_, link_number(column, axis), {}, &Block::link)) {
      if (block.bottom_y >= top_y) break;
      if (block.bottom_y - bottom_y >= lowest_link_m) visit(bottom_y, block.bottom_y);
      bottom_y = std::max(bottom_y, block.top_y);
    }
    if (top_y - bottom_y >= lowest_link_m) visit(bottom_y, top_y);
  }

 private:
  /// A triangle whose X and Z count columns from the tile's first.
  using Corners = std::array<glm::dvec3, 3>;
  struct Crossing {
    size_t column;
    float y;
    Vec2 slope;
  };
  struct Block {
    size_t link;
    float bottom_y;
    float top_y;
  };

  static size_t link_number(Int2 column, int axis) { return 3 * ColumnGrid::place_in_tile(column) + axis; }

  /// Cuts the triangle with the upright plane through each row of columns that runs along `axis`.
  void add_rows(Corners corners, int axis, Vec2 slope) {
    const int across = 2 - axis;
    std::ranges::sort(corners, {}, [&](const glm::dvec3& corner) { return corner[across]; });
    const auto& [low, middle, high] = corners;
    const auto point_on = [&](const glm::dvec3& from, const glm::dvec3& to, int row) {
      const glm::dvec3 point = glm::mix(from, to, (row - from[across]) / (to[across] - from[across]));
      return glm::dvec2(point[axis], point.y);
    };
    const auto end_row = static_cast<int>(std::min<double>(std::ceil(high[across]), tile_side));
    for (auto row = static_cast<int>(std::max(std::ceil(low[across]), 0.0)); row < end_row; ++row) {
      glm::dvec2 from = point_on(low, high, row);
      glm::dvec2 to = row < middle[across] ? point_on(low, middle, row) : point_on(middle, high, row);
      if (to.x < from.x) std::swap(from, to);
      add_cut(from, to, axis, row, slope);
    }
  }

  /// `from` and `to` hold a place along the row and a height.
  void add_cut(glm::dvec2 from, glm::dvec2 to, int axis, int row, Vec2 slope) {
    const auto height_at = [&](double along) { return glm::mix(from.y, to.y, (along - from.x) / (to.x - from.x)); };
    const auto last = static_cast<int>(std::min(std::floor(to.x), tile_side - 1.0));
    for (auto place = static_cast<int>(std::max(std::floor(from.x), 0.0)); place <= last; ++place) {
      const Int2 column = axis == 0 ? Int2(place, row) : Int2(row, place);
      const auto start_y = static_cast<float>(from.x < place ? height_at(place) : from.y);
      const auto end_y = static_cast<float>(to.x > place + 1 ? height_at(place + 1) : to.y);
      if (axis == 0 && from.x < place) crossings_.push_back({ColumnGrid::place_in_tile(column), start_y, slope});
      if (std::abs(end_y - start_y) > 1e-3F)
        blocks_.push_back({link_number(column, axis), std::min(start_y, end_y), std::max(start_y, end_y)});
    }
  }

  void make_spans() {
    std::ranges::sort(crossings_, {}, [](const Crossing& crossing) { return std::pair(crossing.column, crossing.y); });
    auto crossing = crossings_.begin();
    for (size_t place = 0; place < ColumnGrid::columns_per_tile; ++place) {
      const Int2 column = first_ + Int2(place % tile_side, place / tile_side);
      float bottom_y = -sky_height_m;
      for (; crossing != crossings_.end() && crossing->column == place; ++crossing) {
        if (crossing->y - bottom_y >= lowest_span_m) spans.push_back({column, bottom_y, crossing->y, crossing->slope});
        bottom_y = crossing->y;
      }
      spans.push_back({column, bottom_y, sky_height_m});
      starts.push_back(static_cast<uint32_t>(spans.size()));
    }
    crossings_ = {};
  }

  Int2 first_{0};
  std::vector<Crossing> crossings_;
  std::vector<Block> blocks_;
};

/// Finds the links that lead from the spans of one tile. `firsts` has the number of each tile's first span.
std::vector<AirLink> links_from_tile(size_t number, const AirColumns& air, std::span<const SampledTile> sampled,
                                     std::span<const uint32_t> firsts) {
  std::vector<AirLink> links;
  const SampledTile& tile = sampled[number];
  for (uint32_t from = 0; from < tile.spans.size(); ++from) {
    const AirSpan& span = tile.spans[from];
    for (const int axis : {0, 2}) {
      const Int2 next = span.column + (axis == 0 ? Int2(1, 0) : Int2(0, 1));
      const ColumnGrid::TileKey key = ColumnGrid::tile_of(next);
      const size_t other =
          key == air.tiles[number] ? number : std::ranges::lower_bound(air.tiles, key) - air.tiles.begin();
      if (other == air.tiles.size() || air.tiles[other] != key) continue;
      const size_t place = ColumnGrid::place_in_tile(next);
      for (uint32_t to = sampled[other].starts[place]; to < sampled[other].starts[place + 1]; ++to) {
        const float bottom_y = std::max(span.bottom_y, sampled[other].spans[to].bottom_y);
        const float top_y = std::min(span.top_y, sampled[other].spans[to].top_y);
        if (top_y - bottom_y < lowest_link_m) continue;
        tile.for_each_gap(span.column, axis, bottom_y, top_y, [&](float from_y, float to_y) {
          links.push_back({firsts[number] + from, firsts[other] + to, axis, from_y, to_y});
        });
      }
    }
  }
  return links;
}

}  // namespace

AirColumns::AirColumns(const Geometry& geometry) {
  std::tie(grid, tiles) = find_roofed_tiles(geometry);
  std::vector<SampledTile> sampled(tiles.size());
  for_each_in_parallel(tiles.size(), [&](size_t tile) { sampled[tile] = SampledTile(geometry, grid, tiles[tile]); });
  std::vector<uint32_t> firsts;
  for (const SampledTile& tile : sampled) {
    firsts.push_back(static_cast<uint32_t>(spans.size()));
    spans.insert(spans.end(), tile.spans.begin(), tile.spans.end());
  }
  std::vector<std::vector<AirLink>> found(tiles.size());
  for_each_in_parallel(tiles.size(), [&](size_t tile) { found[tile] = links_from_tile(tile, *this, sampled, firsts); });
  for (const std::vector<AirLink>& of_tile : found) links.insert(links.end(), of_tile.begin(), of_tile.end());
  index_links();
}

void AirColumns::index_links() {
  first_links_.assign(spans.size() + 1, 0);
  for (const AirLink& link : links) {
    ++first_links_[link.from];
    ++first_links_[link.to];
  }
  std::partial_sum(first_links_.begin(), first_links_.end(), first_links_.begin());
  link_numbers_.resize(2 * links.size());
  for (auto number = static_cast<uint32_t>(links.size()); number-- > 0;) {
    link_numbers_[--first_links_[links[number].from]] = number;
    link_numbers_[--first_links_[links[number].to]] = number;
  }
}

bool AirColumns::shares_a_ceiling(const AirLink& link) const {
  constexpr float least_step_m = 0.12F;
  const AirSpan& from = spans[link.from];
  const AirSpan& to = spans[link.to];
  const float rise_m = grid.cell_m * (from.ceiling_slope + to.ceiling_slope)[link.axis / 2] / 2;
  return !link.is_lid() && std::min(from.top_y, to.top_y) - link.top_y < least_step_m &&
         std::min(std::abs(to.top_y - from.top_y - rise_m), std::abs(to.top_y - from.top_y)) < least_step_m;
}

bool AirColumns::is_at_border(Int2 column) const {
  return std::ranges::any_of(std::array{Int2(1, 0), Int2(-1, 0), Int2(0, 1), Int2(0, -1)}, [&](Int2 step) {
    const ColumnGrid::TileKey key = ColumnGrid::tile_of(column + step);
    return key != ColumnGrid::tile_of(column) && !std::ranges::binary_search(tiles, key);
  });
}

}  // namespace earshot
