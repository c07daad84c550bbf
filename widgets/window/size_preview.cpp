#include "widgets/window/size_preview.h"

#include <QPainter>

namespace earshot {
namespace {

constexpr double person_m = 1.8;

void draw_person(QPainter& painter, QPointF feet, double height_px) {
  const QColor color(255, 169, 77);
  const auto at = [&](double x, double y) { return feet + QPointF(x, -y) * height_px; };
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setPen(QPen(color, std::max(0.075 * height_px, 1.5), Qt::SolidLine, Qt::RoundCap));
  painter.drawLines({QLineF(at(0, 0.8), at(0, 0.5)), QLineF(at(0, 0.5), at(-0.09, 0.03)),
                     QLineF(at(0, 0.5), at(0.09, 0.03)), QLineF(at(0, 0.8), at(-0.15, 0.52)),
                     QLineF(at(0, 0.8), at(0.15, 0.52))});
  painter.setPen(Qt::NoPen);
  painter.setBrush(color);
  painter.drawEllipse(at(0, 0.93), 0.07 * height_px, 0.07 * height_px);
  painter.setPen(color);
  painter.drawText(QRectF(feet + QPointF(-30, 4), QSizeF(60, 20)), Qt::AlignHCenter, "1.8 m");
}

}  // namespace

void SizePreview::show_level(std::vector<Triangle> triangles, const Box& bounds) {
  triangles_ = std::move(triangles);
  bounds_ = bounds;
  update();
}

void SizePreview::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  painter.fillRect(rect(), palette().base());
  if (bounds_.empty()) return;
  const glm::dvec3 size_m = bounds_.size();
  constexpr double margin_px = 30;
  const double scale = std::min((width() - 4 * margin_px) / (2 * size_m.x + person_m / 2),
                                (height() - 2 * margin_px) / std::max({size_m.y, size_m.z, person_m}));
  const double ground_px = height() - margin_px;
  const double person_px = margin_px + scale * person_m / 4;
  double left_px = 2 * person_px;
  for (const auto& [caption, is_side] : {std::pair("From the side", true), std::pair("From above", false)}) {
    const auto pixel_of = [&, side = is_side](Vec3 point) {
      return QPointF(left_px + scale * (point.x - bounds_.min.x),
                     ground_px - scale * (side ? point.y - bounds_.min.y : bounds_.max.z - point.z));
    };
    QList<QLineF> edges;
    for (const Triangle& triangle : triangles_) {
      for (size_t corner = 0; corner < 3; ++corner) {
        edges.append({pixel_of(triangle[corner]), pixel_of(triangle[(corner + 1) % 3])});
      }
    }
    painter.setPen(QColor(150, 190, 230, 90));
    painter.drawLines(edges);
    painter.setPen(palette().placeholderText().color());
    const double caption_px = painter.fontMetrics().horizontalAdvance(caption);
    painter.drawText(QRectF(left_px, ground_px + 4, caption_px + 2, 20), caption);
    left_px += std::max(scale * size_m.x, caption_px) + margin_px;
  }
  draw_person(painter, {person_px, ground_px}, scale * person_m);
}

}  // namespace earshot
