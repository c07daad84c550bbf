#include "widgets/panels/meter.h"

#include <QPainter>

namespace earshot {
namespace {

constexpr float lowest_db = -60;
constexpr float loud_db = -6;
constexpr float fall_db_per_call = 0.8F;

}  // namespace

Meter::Meter() {
  setMinimumWidth(180);
  setFixedHeight(18 + fontMetrics().height());
  setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
  setToolTip("Left and right peaks in dB. Click to clear the clip light.");
}

void Meter::show_peaks(std::array<float, 2> peaks) {
  for (size_t channel = 0; channel < 2; ++channel) {
    if (peaks[channel] == 0 && levels_db_[channel] < lowest_db) continue;
    levels_db_[channel] =
        std::max(energy_to_db(peaks[channel] * peaks[channel]), levels_db_[channel] - fall_db_per_call);
    has_clipped_ |= peaks[channel] > 1;
    update();
  }
}

void Meter::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  const int bar_px = width() - 16;
  const auto x_of = [&](float level_db) {
    return static_cast<int>(std::clamp(1 - level_db / lowest_db, 0.0F, 1.0F) * static_cast<float>(bar_px));
  };
  for (int channel = 0; channel < 2; ++channel) {
    const int end = x_of(levels_db_.at(channel));
    painter.fillRect(0, 9 * channel, bar_px, 7, palette().base());
    painter.fillRect(0, 9 * channel, end, 7, QColor(240, 208, 60));
    painter.fillRect(0, 9 * channel, std::min(end, x_of(loud_db)), 7, QColor(84, 196, 112));
  }
  painter.fillRect(bar_px + 4, 0, 12, 16, has_clipped_ ? QBrush(QColor(235, 60, 50)) : palette().base());
  painter.setPen(palette().placeholderText().color());
  for (const int level_db : {-48, -36, -24, -12, 0}) {
    painter.drawText(QRect(x_of(static_cast<float>(level_db)) - 20, 17, 40, fontMetrics().height()), Qt::AlignHCenter,
                     QString::number(level_db));
  }
}

void Meter::mousePressEvent(QMouseEvent* /*event*/) {
  has_clipped_ = false;
  update();
}

}  // namespace earshot
