#pragma once

#include <QPainter>
#include "core/maps/color_scale.h"

namespace earshot {

inline const QColor plot_orange(255, 169, 77);
inline const QColor plot_blue(92, 214, 255);

/// The axes of a plot in a widget. Converts between values and pixels, and draws the grid.
struct PlotFrame {
  PlotFrame(const QWidget& widget, const ColorScale& x_scale, const ColorScale& y_scale);

  [[nodiscard]] QPointF pixel_of(Vec2 value) const;
  [[nodiscard]] Vec2 value_at(QPointF pixel) const;
  void draw_grid(QPainter& painter, const QPalette& palette, std::string_view x_unit, std::string_view y_unit) const;

  QRectF area;
  ColorScale across;
  ColorScale up;
  bool has_y_labels = true;
};

}  // namespace earshot
