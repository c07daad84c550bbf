// The 2D overlay that is drawn over the scene, as plain data in the camera's pixel coordinates.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include <span>
#include "core/maps/paint.h"
#include "render/cutaway.h"

namespace earshot {

inline constexpr Color edge_color{0, 0, 0, 170};

struct Stroke {
  std::vector<Vec2> points;
  Color color{255};
  float width_px = 2;  ///< The line width. A width of 0 fills the shape, which must then be convex.
};

/// A line in the level that keeps its width on the screen. It has a dark edge, so that it shows on any colour.
struct WorldLine {
  Line ends;
  Color color{255};
  float width_px = 1;
};

enum class DiscShape : uint8_t { circle, square, diamond, triangle };

/// A small mark. Each kind of object has a shape of its own, so that the kinds can be told apart without colour.
struct Disc {
  Vec2 center{0};
  float radius_px = 4;
  Color fill{255};
  Color rim{0, 0, 0, 255};
  DiscShape shape = DiscShape::circle;
  Vec2 tip{0, -1};  ///< The direction in which a triangle points.
  char letter = 0;  ///< A character to write on the mark, or 0.
};

/// Text on a dark background. A label is moved to avoid overlapping others, and is left out if there is no room, or if
/// many labels come before it.
struct Label {
  Vec2 anchor{0};
  std::string text;
  Color color{255};
  bool is_plain = false;  ///< A plain label is centred on its anchor, has no background, and is never left out.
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

/// One row of the key to the colours that the legend does not cover.
struct KeyEntry {
  Color color{255};
  std::string meaning;
  DiscShape shape = DiscShape::square;
};

struct Overlay {
  std::vector<WorldLine> lines;  ///< These are drawn with the scene, so that walls can hide them.
  std::vector<Stroke> strokes;
  std::vector<Disc> discs;
  std::vector<Label> labels;
  std::optional<Legend> legend;
  std::vector<KeyEntry> key;
  std::string notice;  ///< The text at the top of the view, which reports a problem or work in progress.
  std::string hint;    ///< The text at the bottom of the view, which says what the mouse and keys do.

  void add_lines(std::span<const Line> all, Color color, float width_px) {
    for (const Line& ends : all) lines.push_back({ends, color, width_px});
  }
  void add_polyline(std::span<const Vec3> points, Color color, float width_px) {
    for (size_t end = 1; end < points.size(); ++end) lines.push_back({{points[end - 1], points[end]}, color, width_px});
  }

  /// Adds an arrow with its head at `to`. It has a black outline, so that it shows on any colour of a heatmap.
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
