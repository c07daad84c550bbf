// What is drawn flat over the scene, as plain data in the camera's pixels.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/maps/paint.h"

namespace earshot {

inline constexpr Color edge_color{0, 0, 0, 170};

struct Stroke {
  std::vector<Vec2> points;
  Color color{255};
  float width_px = 2;  ///< 0 fills the shape, which must be convex.
};

struct Disc {
  Vec2 center{0};
  float radius_px = 4;
  Color fill{255};
  Color rim{0, 0, 0, 255};
};

/// Text on a dark plate. Labels that would overlap are moved apart.
struct Label {
  Vec2 anchor{0};
  std::string text;
  Color color{255};
};

struct Legend {
  Field field = Field::initial;
  ColorScale scale;
  std::vector<CellState> states;
  std::string subject;  ///< Such as "heard by player".
  std::string design;   ///< Such as "designed for speech", or empty.
  std::string change;   ///< Such as "change since the saved bake", or empty.
  std::string under_cursor;
};

struct Overlay {
  std::vector<Stroke> strokes;
  std::vector<Disc> discs;
  std::vector<Label> labels;
  std::optional<Legend> legend;
  std::vector<std::pair<Color, std::string>> key;  ///< What other colours mean.
  std::string notice;                              ///< At the top: what is wrong or going on.
  std::string hint;                                ///< At the bottom: what the mouse and keys do.

  /// A line with a head at `to`, edged in black to be seen on any colour of a heatmap.
  void add_arrow(Vec2 from, Vec2 to, Color color, float width_px) {
    if (glm::distance(from, to) < 1) return;
    const Vec2 back = glm::normalize(from - to) * (6 + 2 * width_px);
    const Vec2 across = 0.45F * Vec2(-back.y, back.x);
    strokes.push_back({{from, to + back}, edge_color, width_px + 2});
    strokes.push_back({{to, to + back - across, to + back + across, to}, edge_color, 2});
    strokes.push_back({{from, to + 0.8F * back}, color, width_px});
    strokes.push_back({{to, to + back - across, to + back + across}, color, 0});
  }
};

}  // namespace earshot
