#include "widgets/controls/curve_plot.h"

#include <QKeyEvent>
#include <QMenu>
#include "core/audition/explain.h"
#include "core/project/edits/tuning_edits.h"
#include "widgets/controls/controls.h"

namespace earshot {

CurvePlot::CurvePlot() {
  setFocusPolicy(Qt::ClickFocus);
  setMinimumSize(260, 110);
  setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
  setToolTip(
      "Double-click adds a point. Drag one, or type its place above; Del removes it. Right-click a segment for its "
      "shape.\n"
      "Blue lines mark the live inputs. Bars show how often each input value occurs in this level.");
}

void CurvePlot::show_content(Content content) {
  if (content == content_) return;
  const bool is_same = content.curve && content_.curve && content.axes == content_.axes;
  content_ = std::move(content);
  if (!is_same || !content_.curve || selected_ >= content_.curve->points.size()) selected_.reset();
  // The axes are not rescaled during a drag.
  if (content_.curve && !is_dragging_) fit_axes(*content_.curve);
  update();
}

void CurvePlot::fit_axes(const Curve& curve) {
  const auto widen = [](ColorScale& scale, float value) {
    scale.low = std::min(scale.low, value);
    scale.high = std::max(scale.high, value);
  };
  across_ = {content_.axes.across->usual.low, content_.axes.across->usual.high};
  up_ = {content_.axes.up->usual.low, content_.axes.up->usual.high, {}, content_.axes.up->unit == "Hz"};
  for (const Curve& shown : {curve, content_.compared.value_or(curve)}) {
    for (const CurvePoint& point : shown.points) {
      widen(across_, point.x);
      widen(up_, up_.logarithmic ? std::max(point.y, 10.0F) : point.y);
    }
  }
  widen(across_, std::max(content_.least_across, across_.low));
  if (!content_.guides.empty()) widen(up_, -60);
  if (!content_.samples.empty()) widen(across_, content_.samples[content_.samples.size() * 19 / 20]);
}

void CurvePlot::draw_histogram(QPainter& painter) const {
  std::array<int, 48> counts{};
  for (const float sample : content_.samples) {
    const float share = across_.share_of(sample);
    if (share >= 0 && share <= 1) ++counts.at(static_cast<size_t>(std::min(share, 0.999F) * counts.size()));
  }
  const QRectF area = frame().area;
  const double width_px = area.width() / counts.size();
  for (size_t bin = 0; bin < counts.size(); ++bin) {
    // Bar heights use the square root of the count. Otherwise the many source-listener pairs with no loss would dwarf
    // the other bins.
    const double height_px = 0.6 * area.height() * std::sqrt(counts[bin] / (std::ranges::max(counts) + 1e-9));
    painter.fillRect(
        QRectF(area.left() + static_cast<double>(bin) * width_px, area.bottom() - height_px, width_px - 1, height_px),
        QColor(130, 150, 180, 60));
  }
}

void CurvePlot::draw_curve(QPainter& painter, const Curve& curve, const QPen& pen) const {
  const PlotFrame axes = frame();
  QPolygonF line;
  for (auto x = static_cast<int>(axes.area.left()); x <= axes.area.right(); ++x) {
    const float input = axes.value_at(QPointF(x, 0)).x;
    line.append(axes.pixel_of({input, std::clamp(curve.at(input), up_.low, up_.high)}));
  }
  painter.setPen(pen);
  painter.drawPolyline(line);
}

void CurvePlot::draw_guides(QPainter& painter) const {
  // The names stand above the bottom line, which has the cursor's label, and below where gain curves usually run.
  QRectF label = frame().area.adjusted(6, 2, -6, -2 - fontMetrics().height());
  for (const Guide& guide : content_.guides) {
    const QColor color = guide.is_result ? QColor(140, 255, 214) : palette().placeholderText().color();
    draw_curve(painter, guide.curve,
               QPen(color, guide.is_result ? 2 : 1, guide.is_result ? Qt::SolidLine : Qt::DashLine));
    painter.drawText(label, Qt::AlignRight | Qt::AlignBottom, guide.name);
    label.setBottom(label.bottom() - fontMetrics().height());
  }
}

void CurvePlot::draw_cursor(QPainter& painter, const Curve& curve, size_t cursor) const {
  const float input = content_.cursors[cursor];
  const PlotFrame axes = frame();
  const QPointF curve_point_px = axes.pixel_of({std::clamp(input, across_.low, across_.high), curve.at(input)});
  painter.setPen(plot_blue);
  painter.drawLine(QLineF(curve_point_px.x(), axes.area.top(), curve_point_px.x(), axes.area.bottom()));
  painter.setBrush(plot_blue);
  painter.drawEllipse(curve_point_px, 3.5, 3.5);
  if (cursor > 0) return;
  painter.drawText(axes.area.adjusted(6, 2, -6, -2), Qt::AlignLeft | Qt::AlignBottom,
                   QString("%1: %2 → %3")
                       .arg(content_.cursor_name, to_qt(format_on(*content_.axes.across, input)),
                            to_qt(format_on(*content_.axes.up, curve.at(input)))));
}

void CurvePlot::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  if (!content_.curve) {
    painter.setPen(palette().placeholderText().color());
    painter.drawText(rect().adjusted(20, 0, -20, 0), Qt::AlignCenter | Qt::TextWordWrap, content_.hint);
    return;
  }
  const Curve& curve = *content_.curve;
  const PlotFrame axes = frame();
  axes.draw_grid(painter, palette(), content_.axes.across->unit, content_.axes.up->unit);
  draw_histogram(painter);
  painter.setRenderHint(QPainter::Antialiasing);
  draw_guides(painter);
  if (content_.compared) draw_curve(painter, *content_.compared, QPen(QColor(190, 160, 255), 1.5, Qt::DashLine));
  painter.setPen(QColor(190, 160, 255));
  painter.drawText(axes.area.adjusted(6, 2, -6, -2), Qt::AlignRight | Qt::AlignBottom, content_.compared_name);
  const QColor color = curve.off ? palette().placeholderText().color() : plot_orange;
  draw_curve(painter, curve, QPen(color, 2));
  for (size_t cursor = 0; cursor < content_.cursors.size(); ++cursor) draw_cursor(painter, curve, cursor);
  painter.setPen(Qt::black);
  for (size_t point = 0; point < curve.points.size(); ++point) {
    painter.setBrush(point == selected_ ? Qt::white : color);
    painter.drawEllipse(axes.pixel_of({curve.points[point].x, std::max(curve.points[point].y, up_.low)}), 5, 5);
  }
}

std::optional<size_t> CurvePlot::point_at(QPointF pixel) const {
  std::optional<size_t> nearest;
  double nearest_px = 10;
  for (size_t point = 0; content_.curve && point < content_.curve->points.size(); ++point) {
    const CurvePoint& place = content_.curve->points[point];
    const double distance_px = QLineF(pixel, frame().pixel_of({place.x, std::max(place.y, up_.low)})).length();
    if (distance_px >= nearest_px) continue;
    nearest_px = distance_px;
    nearest = point;
  }
  return nearest;
}

void CurvePlot::select(std::optional<size_t> point) {
  selected_ = point;
  update();
  Q_EMIT selection_changed();
}

void CurvePlot::mousePressEvent(QMouseEvent* event) {
  if (is_dragging_) return;
  select(point_at(event->position()));
  if (selected_ && event->button() == Qt::LeftButton) press_ = event->position();
}

void CurvePlot::mouseMoveEvent(QMouseEvent* event) {
  if (!press_ || !selected_ || !content_.curve) return;
  if (!is_dragging_ && (event->position() - *press_).manhattanLength() < 4) return;
  Curve curve = *content_.curve;
  move_curve_point(curve.points, content_.axes, *selected_, frame().value_at(event->position()));
  if (!std::exchange(is_dragging_, true)) Q_EMIT drag_started();
  Q_EMIT edited(curve);
}

void CurvePlot::end_drag(bool is_kept) {
  press_.reset();
  if (!std::exchange(is_dragging_, false)) return;
  Q_EMIT drag_ended(is_kept);
  if (content_.curve) fit_axes(*content_.curve);
  update();
}

void CurvePlot::mouseReleaseEvent(QMouseEvent* /*event*/) {
  end_drag(true);
}

void CurvePlot::mouseDoubleClickEvent(QMouseEvent* event) {
  if (!content_.curve || point_at(event->position())) return;
  Curve curve = *content_.curve;
  const size_t point = add_curve_point(curve.points, content_.axes, frame().value_at(event->position()));
  Q_EMIT edited(curve);
  select(point);
}

void CurvePlot::remove_selected() {
  if (!content_.curve || !selected_ || content_.curve->points.size() == 1) return;
  Curve curve = *content_.curve;
  curve.points.erase(curve.points.begin() + *selected_);
  select(std::nullopt);
  Q_EMIT edited(curve);
}

void CurvePlot::contextMenuEvent(QContextMenuEvent* event) {
  QMenu menu;
  if (content_.curve) {
    Curve curve = *content_.curve;
    const size_t next = std::ranges::upper_bound(curve.points, frame().value_at(event->pos()).x, {}, &CurvePoint::x) -
                        curve.points.begin();
    const size_t segment = selected_.value_or(std::max<size_t>(next, 1) - 1);
    for (const SegmentShape shape : segment_shape_names.all()) {
      QAction* action = menu.addAction(to_qt(segment_shape_titles.of(shape)), [this, curve, segment, shape]() mutable {
        curve.points[segment].shape = shape;
        Q_EMIT edited(curve);
      });
      action->setCheckable(true);
      action->setChecked(shape == curve.points[segment].shape);
      action->setEnabled(segment + 1 < curve.points.size());
    }
    menu.addSeparator();
    menu.addAction("Remove Point", [this] { remove_selected(); })->setEnabled(selected_ && curve.points.size() > 1);
    menu.addAction("Copy Curve", this, &CurvePlot::copy_wanted)->setVisible(content_.has_clipboard);
  }
  menu.addAction("Paste Curve", this, &CurvePlot::paste_wanted)->setVisible(content_.has_clipboard);
  menu.exec(event->globalPos());
}

bool CurvePlot::event(QEvent* event) {
  if (event->type() != QEvent::ShortcutOverride) return QWidget::event(event);
  // While the plot has the focus, it handles these keys itself, and they do not trigger the viewport's shortcuts.
  const auto& key = *static_cast<QKeyEvent*>(event);
  event->setAccepted(is_dragging_ || key.key() == Qt::Key_Delete || key.matches(QKeySequence::Copy) ||
                     key.matches(QKeySequence::Paste));
  return event->isAccepted();
}

void CurvePlot::keyPressEvent(QKeyEvent* event) {
  if (event->key() == Qt::Key_Escape) end_drag(false);
  if (is_dragging_) return;
  if (event->key() == Qt::Key_Delete) remove_selected();
  if (event->matches(QKeySequence::Copy)) Q_EMIT copy_wanted();
  if (event->matches(QKeySequence::Paste)) Q_EMIT paste_wanted();
}

}  // namespace earshot
