#include "widgets/panels/design/spectrum_plot.h"

#include "widgets/controls/plot_frame.h"

namespace earshot {
namespace {

struct PathSpectrum {
  BandValues levels_db;
  float lowpass_hz;
  float highpass_hz;

  /// The bands' levels are those at 125 Hz, 700 Hz and 4 kHz, and are joined smoothly.
  [[nodiscard]] float level_db_at(float frequency_hz) const {
    const Band outer = frequency_hz < 700 ? Band::low : Band::high;
    const float along = std::log(frequency_hz / 700) / std::log(outer == Band::low ? 125.0F / 700 : 4000.0F / 700);
    const auto filter_db = [](float beyond_cutoff) { return -energy_to_db(1 + std::pow(beyond_cutoff, 4.0F)); };
    return std::lerp(levels_db[Band::mid], levels_db[outer], glm::smoothstep(0.0F, 1.0F, along)) +
           (lowpass_hz < open_lowpass_hz ? filter_db(frequency_hz / lowpass_hz) : 0) +
           filter_db(highpass_hz / frequency_hz);
  }
};

}  // namespace

SpectrumPlot::SpectrumPlot() {
  setObjectName("spectrum");
  setFixedHeight(5 * fontMetrics().height());
  setToolTip("The final level of each path over frequency, in the colours of the levels above");
}

void SpectrumPlot::show_mix(const Mix& mix) {
  if (std::exchange(mix_, mix) != mix) update();
}

void SpectrumPlot::paintEvent(QPaintEvent* /*event*/) {
  const std::array paths{
      PathSpectrum{levels_of(mix_.dry_db, mix_.dry_tone), mix_.lowpass_hz, mix_.highpass_hz},
      PathSpectrum{levels_of(mix_.through_db, mix_.through_tone), mix_.through_lowpass_hz, mix_.highpass_hz},
      PathSpectrum{levels_of(mix_.wet_db, mix_.wet_tone), mix_.wet_lowpass_hz, mix_.highpass_hz}};
  float loudest_db = -80;
  for (const PathSpectrum& path : paths) loudest_db = std::max(loudest_db, std::ranges::max(path.levels_db.values));
  const float top_db = 10 * std::ceil(loudest_db / 10 + 0.1F);
  PlotFrame frame(*this, {60, 12'000, {}, true}, {top_db - 50, top_db});
  const double line_px = fontMetrics().height();
  frame.area = QRectF(rect()).adjusted(fontMetrics().horizontalAdvance("-100 dB") + 4, 0, 0, -line_px);

  QPainter painter(this);
  painter.fillRect(frame.area, palette().base());
  painter.setPen(palette().placeholderText().color());
  const QRectF margin(0, 0, frame.area.left() - 4, frame.area.height());
  painter.drawText(margin, Qt::AlignRight | Qt::AlignTop, QString("%1 dB").arg(top_db + 0.0F));
  painter.drawText(margin, Qt::AlignRight | Qt::AlignBottom, QString("%1 dB").arg(frame.up.low));
  for (const auto& [frequency_hz, label] : {std::pair(125.0F, "125 Hz"), {700.0F, "700 Hz"}, {4000.0F, "4 kHz"}}) {
    const double x = frame.pixel_of({frequency_hz, top_db}).x();
    painter.fillRect(QRectF(x, 0, 1, frame.area.height()), QColor(255, 255, 255, 30));
    painter.drawText(QRectF(x - 40, frame.area.bottom(), 80, line_px), Qt::AlignCenter, label);
  }
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setClipRect(frame.area);
  for (size_t path = 0; path < paths.size(); ++path) {
    if (paths[path].levels_db[Band::mid] <= silence_db) continue;
    QPolygonF line;
    for (auto x = static_cast<int>(frame.area.left()); x <= frame.area.right(); x += 2) {
      const float frequency_hz = frame.value_at(QPointF(x, 0)).x;
      const float below_top_db = top_db - paths[path].level_db_at(frequency_hz);
      line.append(QPointF(x, frame.area.height() * below_top_db / (top_db - frame.up.low)));
    }
    painter.setPen(QPen(path_colors.at(path), 1.5));
    painter.drawPolyline(line);
  }
}

}  // namespace earshot
