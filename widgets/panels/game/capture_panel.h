#pragma once

#include <QCheckBox>
#include <QSlider>

#include "widgets/controls/controls.h"
#include "widgets/model/game/capture_model.h"
#include "widgets/model/view/view_model.h"

namespace earshot {

/// Opens captures, scrubs one on a timeline, and shows the routes of all.
class CapturePanel : public QWidget {
 public:
  struct Models {
    Transport& transport;
    CaptureModel& captures;
    ViewModel& view;
  };

  CapturePanel(const Models& models, QAction* play);

 private:
  void refresh();
  void show_time();

  Models models_;
  QComboBox* choice_;
  QPushButton* close_;
  QCheckBox* shows_routes_;
  QSlider* timeline_;
  QLabel* time_;
  QLabel* hint_;
};

}  // namespace earshot
