#pragma once

#include <QCheckBox>
#include <QLineEdit>
#include <QTreeView>

#include "widgets/controls/controls.h"
#include "widgets/controls/lazy_panel.h"
#include "widgets/model/analysis/coverage_model.h"
#include "widgets/model/analysis/heatmap_model.h"
#include "widgets/model/document/messages.h"
#include "widgets/model/level/baker.h"
#include "widgets/model/level/level_model.h"
#include "widgets/model/view/view_model.h"
#include "widgets/panels/qa/probe_list_model.h"

namespace earshot {

/// Lists every probe in a table, and summarises how well the probes cover the floor.
class ProbesPanel : public LazyPanel {
 public:
  struct Models {
    Messages& messages;
    const LevelModel& level;
    Baker& baker;
    HeatmapModel& heatmap;
    CoverageModel& coverage;
    ViewModel& view;
  };

  ProbesPanel(const Models& models, QAction* show_coverage);

 private:
  void refresh() override;
  void show_coverage();
  void follow_storey();
  void apply_filter();
  void keep_place();
  void go_to(const QModelIndex& index);

  Models models_;
  std::pair<std::vector<ProbePointer>, std::shared_ptr<const LoadedLevel>> listed_;
  std::vector<Vec3> positions_;
  std::optional<Vec3> chosen_;
  bool is_keeping_place_ = false;
  ProbeListModel model_;
  QLineEdit* filter_;
  QLabel* count_;
  QCheckBox* shows_map_;
  QPushButton* fill_;
  QTreeView* table_;
  QComboBox* storey_;
  QLabel* areas_;
  Worker worker_;
};

}  // namespace earshot
