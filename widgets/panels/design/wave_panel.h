#pragma once

#include <QLabel>
#include <QPushButton>
#include <QSlider>

#include "widgets/model/analysis/wave_model.h"

namespace earshot {

/// Plays and scrubs the movie of the wave, which the viewport shows while this panel is in front.
class WavePanel : public QWidget {
 public:
  explicit WavePanel(WaveModel& wave);

 private:
  void refresh();

  WaveModel& wave_;
  QPushButton* play_;
  QSlider* time_;
  QLabel* clock_;
  QLabel* about_;
};

}  // namespace earshot
