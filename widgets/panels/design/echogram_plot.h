#pragma once

#include <QWidget>

#include "core/workflow/pair_response.h"
#include "widgets/controls/plot_frame.h"

namespace earshot {

/// Plots a response's energy over time, with one plot for each band side by side.
class EchogramPlot : public QWidget {
 public:
  EchogramPlot();

  void show_response(std::shared_ptr<const PairResponse> response);
  /// Shows only the first 200 ms, in which single reflections stand apart, or else the whole decay.
  void set_early(bool is_early);

 protected:
  void paintEvent(QPaintEvent* event) override;

 private:
  void draw_reflections(QPainter& painter, const PlotFrame& axes, Band band) const;

  std::shared_ptr<const PairResponse> response_;
  bool is_early_ = false;
};

}  // namespace earshot
