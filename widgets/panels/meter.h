#pragma once

#include <QWidget>
#include <array>

#include "core/base/units.h"

namespace earshot {

/// Peaks of the left and right channels: yellow from -6 dB, and a red light that stays on after clipping until it
/// is clicked.
class Meter : public QWidget {
 public:
  Meter();

  /// The largest samples since the last call. The bars fall slowly from there.
  void show_peaks(std::array<float, 2> peaks);

 protected:
  void paintEvent(QPaintEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;

 private:
  std::array<float, 2> levels_db_{silence_db, silence_db};
  bool has_clipped_ = false;
};

}  // namespace earshot
