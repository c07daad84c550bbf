#pragma once

#include "core/runtime/rooms/room_columns.h"

namespace earshot {

/// The free stretch between two surfaces on one line of a ColumnGrid.
struct AirSpan {
  Int2 column{0};
  float bottom_y = 0;
  float top_y = 0;
  Vec2 ceiling_slope{0};  ///< The rise per metre along X and Z.

  [[nodiscard]] float height_m() const { return top_y - bottom_y; }
  [[nodiscard]] bool has_sky() const { return top_y >= sky_height_m; }
  /// Returns whether the span lacks a ceiling or a floor, which makes it open air.
  [[nodiscard]] bool is_endless() const { return has_sky() || bottom_y <= -sky_height_m; }
};

/// The heights at which no surface separates two neighbouring spans. A *lid* is a link along Y, between two spans that
/// one span was cut into.
struct AirLink {
  uint32_t from = 0;
  uint32_t to = 0;  ///< The next span along `axis`.
  int axis = 0;
  float bottom_y = 0;
  float top_y = 0;

  [[nodiscard]] bool is_lid() const { return axis == 1; }
  [[nodiscard]] float height_m() const { return top_y - bottom_y; }
  [[nodiscard]] uint32_t beyond(uint32_t span) const { return span == from ? to : from; }
  /// Numbers the four sides of `span`. Not valid for a lid.
  [[nodiscard]] int side_of(uint32_t span) const { return axis + static_cast<int>(span == from); }
};

/// The air of a level, as spans on a grid of vertical lines. Heights are exact, so thin floors, walls and lintels all
/// count.
struct AirColumns {
  /// Samples the parts of the level that are near a roof.
  explicit AirColumns(const Geometry& geometry);

  ColumnGrid grid;
  std::vector<ColumnGrid::TileKey> tiles;  ///< Sorted.
  std::vector<AirSpan> spans;
  std::vector<AirLink> links;

  /// Updates links_of() after `spans` or `links` have changed.
  void index_links();
  /// Returns the numbers of a span's links.
  [[nodiscard]] std::span<const uint32_t> links_of(uint32_t span) const {
    return std::span(link_numbers_).subspan(first_links_[span], first_links_[span + 1] - first_links_[span]);
  }
  /// Returns whether a neighbour of the column was not sampled.
  [[nodiscard]] bool is_at_border(Int2 column) const;
  /// Returns whether one ceiling, flat or sloped, runs on over a link, with no step and no lintel.
  [[nodiscard]] bool shares_a_ceiling(const AirLink& link) const;
  [[nodiscard]] float cell_m2() const { return grid.cell_m * grid.cell_m; }
  /// Returns the middle of the face between a link's two spans.
  [[nodiscard]] Vec3 middle_of(const AirLink& link) const {
    return grid.point_on(Vec2(spans[link.from].column + spans[link.to].column) / 2.0F,
                         (link.bottom_y + link.top_y) / 2);
  }

 private:
  std::vector<uint32_t> first_links_;
  std::vector<uint32_t> link_numbers_;
};

/// Links that are lower than this are left out.
inline constexpr float lowest_link_m = 0.1F;

}  // namespace earshot
