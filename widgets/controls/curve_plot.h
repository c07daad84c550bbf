#pragma once

#include <QWidget>
#include <optional>
#include "core/runtime/design/curve.h"
#include "widgets/controls/plot_frame.h"

namespace earshot {

inline constexpr Names<SegmentShape, 4> segment_shape_titles{{"Linear", "Stepped", "S-shaped", "Smooth"}};

/// Shows one curve, and lets its points be added, dragged, shaped and deleted.
class CurvePlot : public QWidget {
  Q_OBJECT

 public:
  /// A line that is drawn behind the curve, and cannot be edited.
  struct Guide {
    Curve curve;
    QString name;
    bool is_result = false;  ///< A result is drawn more strongly than a line that is only there for comparison.

    bool operator==(const Guide&) const = default;
  };
  struct Content {
    std::optional<Curve> curve;
    /// The axes of the curve's input and output, or other axes if the points represent other quantities.
    CurveAxes axes;
    bool has_clipboard = true;
    QString hint;  ///< Shown when there is no curve.
    std::optional<Curve> compared;
    QString compared_name;
    std::vector<float> cursors;  ///< The curve's live input values. Only the first is labelled, with `cursor_name`.
    QString cursor_name;
    std::vector<float> samples;  ///< The input values for the histogram, sorted.
    std::vector<Guide> guides;
    float least_across = 0;  ///< The plot reaches at least this far to the right.

    bool operator==(const Content&) const = default;
  };

  CurvePlot();

  void show_content(Content content);
  [[nodiscard]] std::optional<size_t> selected_point() const { return selected_; }
  [[nodiscard]] const Content& content() const { return content_; }
  [[nodiscard]] PlotFrame frame() const { return {*this, across_, up_}; }

 Q_SIGNALS:
  /// The user has changed the curve. All edits between drag_started() and drag_ended() belong to one gesture.
  void edited(const Curve& curve);
  void drag_started();
  void drag_ended(bool is_kept);
  void selection_changed();
  void copy_wanted();
  void paste_wanted();

 protected:
  bool event(QEvent* event) override;
  void paintEvent(QPaintEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;
  void mouseDoubleClickEvent(QMouseEvent* event) override;
  void contextMenuEvent(QContextMenuEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;

 private:
  void fit_axes(const Curve& curve);
  void select(std::optional<size_t> point);
  void remove_selected();
  void end_drag(bool is_kept);
  [[nodiscard]] std::optional<size_t> point_at(QPointF pixel) const;
  void draw_histogram(QPainter& painter) const;
  void draw_curve(QPainter& painter, const Curve& curve, const QPen& pen) const;
  void draw_guides(QPainter& painter) const;
  void draw_cursor(QPainter& painter, const Curve& curve, size_t cursor) const;

  Content content_;
  ColorScale across_;
  ColorScale up_;
  std::optional<size_t> selected_;
  std::optional<QPointF> press_;
  bool is_dragging_ = false;
};

}  // namespace earshot
