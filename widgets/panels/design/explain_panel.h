#pragma once

#include <QCheckBox>
#include <QTimer>
#include <QWidget>
#include "core/audition/explain.h"
#include "widgets/controls/controls.h"
#include "widgets/model/analysis/heatmap_model.h"
#include "widgets/model/document/document.h"
#include "widgets/model/level/baker.h"
#include "widgets/model/sound/design_model.h"
#include "widgets/model/sound/hearing_model.h"
#include "widgets/model/sound/pose_model.h"
#include "widgets/model/view/view_model.h"
#include "widgets/panels/design/spectrum_plot.h"
#include "widgets/panels/design/waterfall_delegate.h"

namespace earshot {

/// Explains how the selected source sounds: its final levels and spectrum, and then the steps that lead there, as a
/// waterfall of gains or in detail. Clicking a row opens that step's cause.
class ExplainPanel : public QWidget {
 public:
  struct Models {
    Document& document;
    Baker& baker;
    DesignModel& design;
    PoseModel& poses;
    const HearingModel& hearing;
    HeatmapModel& heatmap;
    ViewModel& view;
  };

  explicit ExplainPanel(const Models& models);

 protected:
  void showEvent(QShowEvent* /*event*/) override { refresh(); }

 private:
  void refresh();
  void show_rows();
  void go_to(const ExplainRow& row);

  Models models_;
  std::vector<ExplainRow> rows_;
  QLabel* subject_;
  QCheckBox* details_;
  QLabel* result_;
  SpectrumPlot* spectrum_ = new SpectrumPlot;
  QTreeWidget* list_;
  WaterfallDelegate* waterfall_ = new WaterfallDelegate(this);
  QTimer soon_;
};

}  // namespace earshot
