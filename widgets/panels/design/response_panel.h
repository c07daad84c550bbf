#pragma once

#include <QLabel>
#include <QPushButton>

#include "widgets/model/sound/hearing_model.h"
#include "widgets/panels/design/echogram_plot.h"

namespace earshot {

/// Simulates the focused source at the listener's exact position on demand, and shows the result beside the bake's
/// answer.
class ResponsePanel : public QWidget {
 public:
  struct Models {
    Document& document;
    Messages& messages;
    const LevelModel& level;
    const Baker& baker;
    const SoundOutput& output;
    const PoseModel& poses;
    const HearingModel& hearing;
  };

  explicit ResponsePanel(const Models& models);

 private:
  void simulate();
  void save();
  void refresh();

  Models models_;
  std::shared_ptr<const PairResponse> response_;
  std::shared_ptr<const LoadedLevel> simulated_level_;
  QPushButton* simulate_;
  QPushButton* pin_;
  QPushButton* save_;
  QLabel* verdict_;
  QLabel* numbers_;
  EchogramPlot* plot_;
  Worker saver_;
  Worker worker_;
};

}  // namespace earshot
