#pragma once

#include <QWidget>

#include "audio/reverb/reverb_bank.h"
#include "core/signal/reverb/reverb_calibration.h"
#include "widgets/model/document/worker.h"

namespace earshot {

/// Plots the decay of a reverb slot's impulse response, before and after calibration.
class ResponsePlot : public QWidget {
 public:
  ResponsePlot();

  /// Sets the slot to plot. The slot's response is calibrated in the background, once the plot is visible.
  void show_slot(const ReverbSlot& slot, bool outdoor, size_t place);
  void read_again();
  [[nodiscard]] const QString& caption() const { return caption_; }

 protected:
  void paintEvent(QPaintEvent* event) override;

 private:
  using Subject = std::tuple<ReverbSlot, bool, size_t>;
  void make();

  Subject wanted_;
  std::optional<Subject> made_;
  ResponseProfile before_;
  ResponseProfile after_;
  QString caption_;
  Worker worker_;
};

}  // namespace earshot
