#include "widgets/controls/plot_frame.h"

#include <fmt/format.h>
#include <QWidget>
#include "widgets/qt_text.h"

namespace earshot {
namespace {

float value_on(const ColorScale& scale, double share) {
  return static_cast<float>(scale.logarithmic ? scale.low * std::pow(scale.high / scale.low, share)
                                              : scale.low + share * (scale.high - scale.low));
}

std::vector<float> plot_ticks(const ColorScale& scale) {
  if (!scale.logarithmic) return scale.ticks();
  std::vector<float> ticks;
  for (int power = -3; power < 6; ++power) {
    for (const float factor : {1.0F, 3.0F}) {
      const float tick = factor * std::pow(10.0F, static_cast<float>(power));
      if (tick >= scale.low && tick <= scale.high) ticks.push_back(tick);
    }
  }
  return ticks;
}

}  // namespace

PlotFrame::PlotFrame(const QWidget& widget, const ColorScale& x_scale, const ColorScale& y_scale)
    : area(widget.rect().adjusted(widget.fontMetrics().horizontalAdvance("10000 Hz") + 8, 10, -20,
                                  -widget.fontMetrics().height() - 8)),
      across(x_scale),
      up(y_scale) {}

QPointF PlotFrame::pixel_of(Vec2 value) const {
  return {area.left() + across.share_of(value.x) * area.width(), area.bottom() - up.share_of(value.y) * area.height()};
}

Vec2 PlotFrame::value_at(QPointF pixel) const {
  return {value_on(across, (pixel.x() - area.left()) / area.width()),
          value_on(up, (area.bottom() - pixel.y()) / area.height())};
}

void PlotFrame::draw_grid(QPainter& painter, const QPalette& palette, std::string_view x_unit,
                          std::string_view y_unit) const {
  painter.fillRect(area, palette.base());
  const auto draw_tick = [&](QLineF line, QRectF place, Qt::Alignment alignment, float tick, std::string_view unit) {
    painter.setPen(QColor(255, 255, 255, tick == 0 ? 70 : 24));
    painter.drawLine(line);
    painter.setPen(palette.placeholderText().color());
    if (!place.isEmpty())
      painter.drawText(place, static_cast<int>(alignment), to_qt(fmt::format("{:.5g} {}", tick, unit)).trimmed());
  };
  // A label is left out if it would touch the one before it, by giving it no place.
  double free_x = -1e9;
  for (const float tick : plot_ticks(across)) {
    const double x = pixel_of({tick, up.low}).x();
    const double half_px =
        painter.fontMetrics().horizontalAdvance(to_qt(fmt::format("{:.5g} {}", tick, x_unit))) / 2.0 + 3;
    const bool has_room = x - half_px >= free_x && (has_y_labels || tick != across.low);
    if (has_room) free_x = x + half_px;
    draw_tick({x, area.top(), x, area.bottom()}, has_room ? QRectF(x - 40, area.bottom() + 4, 80, 20) : QRectF(),
              Qt::AlignHCenter, tick, x_unit);
  }
  for (const float tick : plot_ticks(up)) {
    const double y = pixel_of({across.low, tick}).y();
    draw_tick({area.left(), y, area.right(), y}, has_y_labels ? QRectF(0, y - 10, area.left() - 5, 20) : QRectF(),
              Qt::AlignRight | Qt::AlignVCenter, tick, y_unit);
  }
}

}  // namespace earshot
