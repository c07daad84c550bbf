#include "widgets/panels/mix/response_plot.h"

#include <fmt/format.h>

#include "core/audition/response_maker.h"
#include "widgets/controls/controls.h"
#include "widgets/controls/plot_frame.h"

namespace earshot {

ResponsePlot::ResponsePlot() : worker_([this](const std::string& problem) { caption_ = to_qt(problem); }) {
  setMinimumSize(200, 80);
  setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
  setToolTip(
      "The impulse response's energy in 10 ms steps: blue as recorded, and orange after calibration.\n"
      "The decay time is T20 at 500 Hz, and the level is the energy of the first 200 ms.");
}

void ResponsePlot::show_slot(const ReverbSlot& slot, bool outdoor, size_t place) {
  wanted_ = {slot, outdoor, place};
  if (made_ != wanted_) update();
}

void ResponsePlot::read_again() {
  made_.reset();
  update();
}

void ResponsePlot::make() {
  made_ = wanted_;
  caption_ = "Calibrating…";
  worker_.cancel();
  worker_.submit([this, subject = wanted_](const auto&) {
    const auto& [slot, outdoor, place] = subject;
    ResponseMaker maker;
    Warnings warnings;
    const ResponseProfile after = profile_of(maker.response_of(slot, outdoor, place, warnings));
    const RecordedReverb* recording = maker.recording_of(slot, warnings);
    std::string caption = warnings.empty() ? fmt::format("generated; decay {:.2f} s", after.decay_s) : warnings.front();
    if (recording != nullptr) caption = describe_calibration(*recording, after);
    return [this, after, caption, before = recording != nullptr ? recording->as_recorded() : ResponseProfile()] {
      before_ = before;
      after_ = after;
      caption_ = capitalized(caption);
      update();
    };
  });
}

void ResponsePlot::paintEvent(QPaintEvent* /*event*/) {
  if (made_ != wanted_) make();
  float top_db = 0;
  for (const float level_db : before_.envelope_db) top_db = std::max(top_db, 10 * std::ceil(level_db / 10));
  const size_t steps = std::max(
      {std::min(before_.envelope_db.size(), 3 * after_.envelope_db.size()), after_.envelope_db.size(), size_t{30}});
  const PlotFrame frame(*this, {0, static_cast<float>(steps) * ResponseProfile::step_s}, {-80, top_db});
  QPainter painter(this);
  frame.draw_grid(painter, palette(), "s", "dB");
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setClipRect(frame.area);
  for (const auto& [profile, color] : {std::pair(&before_, plot_blue), {&after_, plot_orange}}) {
    QPolygonF line;
    for (size_t step = 0; step < std::min(steps, profile->envelope_db.size()); ++step) {
      line.append(frame.pixel_of({static_cast<float>(step) * ResponseProfile::step_s, profile->envelope_db[step]}));
    }
    painter.setPen(QPen(color, 1.5));
    painter.drawPolyline(line);
  }
  painter.setPen(palette().text().color());
  painter.drawText(frame.area.adjusted(4, 2, -4, 0), Qt::AlignRight | Qt::AlignTop | Qt::TextWordWrap, caption_);
}

}  // namespace earshot
