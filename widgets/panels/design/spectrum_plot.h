#pragma once

#include <QWidget>

#include "core/runtime/design/mix.h"

namespace earshot {

/// The colours of the sound by air, the sound through walls and the reverb, in the order of PathLevels.
inline const std::array path_colors{QColor(140, 255, 214), QColor(190, 160, 255), QColor(255, 140, 190)};

/// A small plot of the level of each of a sound's paths over frequency, with its bands and its filters.
class SpectrumPlot : public QWidget {
 public:
  SpectrumPlot();

  void show_mix(const Mix& mix);

 protected:
  void paintEvent(QPaintEvent* event) override;

 private:
  Mix mix_;
};

}  // namespace earshot
