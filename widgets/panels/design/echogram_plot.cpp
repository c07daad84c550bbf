#include "widgets/panels/design/echogram_plot.h"

#include <QPainterPath>

#include "widgets/controls/controls.h"

namespace earshot {
namespace {

constexpr float echogram_range_db = 60;

/// Draws an answer's first arrival as a stem, and its fitted early and late decays as a line.
void draw_answer(QPainter& painter, const PlotFrame& axes, const Answer& answer, Band band, const QPen& pen) {
  if (answer.status == Status::no_probe || answer.status == Status::not_baked) return;
  const Acoustics acoustics = answer.acoustics.in_band(band);
  const float arrival_ms = 1000 * acoustics.delay_s;
  const QPointF top = axes.pixel_of({arrival_ms, response_values[0].of(answer, band)});
  painter.setPen(pen);
  painter.drawLine(top, QPointF(top.x(), axes.area.bottom()));
  painter.setPen(QPen(pen.color(), 1.5));
  painter.drawEllipse(top, 3.5, 3.5);
  if (acoustics.reflected_db <= silence_db) return;
  QPolygonF line;
  for (const float time_s : {0.01F, 0.21F, 5.0F})
    line.append(axes.pixel_of({arrival_ms + 1000 * time_s, fitted_level_db(acoustics, time_s)}));
  painter.setPen(pen);
  painter.drawPolyline(line);
}

}  // namespace

EchogramPlot::EchogramPlot() {
  setObjectName("echogram");
  setToolTip(
      "The energy in 10 ms, relative to the sound at 1 m, from the moment at which it leaves the source. Grey is the "
      "reflections. The stems are the "
      "first arrival and the lines the fitted decays: blue for this exact position, and dashed orange for the bake");
  setMinimumHeight(90);
}

void EchogramPlot::show_response(std::shared_ptr<const PairResponse> response) {
  response_ = std::move(response);
  update();
}

void EchogramPlot::set_early(bool is_early) {
  is_early_ = is_early;
  update();
}

void EchogramPlot::draw_reflections(QPainter& painter, const PlotFrame& axes, Band band) const {
  const std::vector<BandValues>& bins = response_->echogram.bins;
  const double bins_per_pixel = axes.across.high / 1000 / PairEchogram::bin_s / axes.area.width();
  const auto group = static_cast<size_t>(std::max(std::round(1.5 * bins_per_pixel), 1.0));
  const float group_ms = 1000 * PairEchogram::bin_s * static_cast<float>(group);
  for (size_t first = 0; first + group <= bins.size(); first += group) {
    float energy = 0;
    for (const BandValues& bin : std::span(bins).subspan(first, group)) energy += bin[band];
    const float start_ms = 1000 * PairEchogram::bin_s * static_cast<float>(first);
    const float level_db = std::max(energy_to_db(energy * 10 / group_ms), axes.up.low);
    painter.fillRect(QRectF(axes.pixel_of({start_ms, level_db}), axes.pixel_of({start_ms + group_ms, axes.up.low})),
                     QColor(112, 118, 130));
  }
}

void EchogramPlot::paintEvent(QPaintEvent* /*event*/) {
  if (!response_) return;
  const PairResponse& response = *response_;
  float top_db = -60;
  for (const Band band : band_names.all()) {
    for (const Answer& answer : {response.simulated, response.baked}) {
      const float first_arrival_db = response_values[0].of(answer, band);
      top_db = std::max({top_db, first_arrival_db, answer.acoustics.in_band(band).reflected_db - 5});
    }
  }
  top_db = 10 * std::ceil(top_db / 10 + 0.4F);
  const float end_s = is_early_ ? response.simulated.acoustics.delay_s + 0.2F
                                : PairEchogram::bin_s * static_cast<float>(response.echogram.bins.size());
  QPainter painter(this);
  for (const Band band : band_names.all()) {
    PlotFrame axes(*this, {0, 1000 * end_s}, {top_db - echogram_range_db, top_db});
    axes.area.setLeft(fontMetrics().horizontalAdvance("-100 dB") + 8);
    const double step_px = (axes.area.width() + 24) / 3;
    axes.area.setWidth(step_px - 14);
    axes.area.translate(step_px * static_cast<int>(band), 0);
    axes.has_y_labels = band == Band::low;
    painter.setClipping(false);
    painter.setRenderHint(QPainter::Antialiasing, false);
    axes.draw_grid(painter, palette(), "ms", "dB");
    painter.setClipRect(axes.area);
    draw_reflections(painter, axes, band);
    painter.setRenderHint(QPainter::Antialiasing);
    draw_answer(painter, axes, response.simulated, band, QPen(plot_blue, 2));
    draw_answer(painter, axes, response.baked, band, QPen(plot_orange, 2, Qt::DashLine));
    painter.setPen(palette().text().color());
    painter.drawText(axes.area.adjusted(0, 2, -6, 0), Qt::AlignRight | Qt::AlignTop,
                     band_titles().at(static_cast<int>(band)));
  }
}

}  // namespace earshot
