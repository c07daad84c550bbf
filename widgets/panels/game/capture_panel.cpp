#include "widgets/panels/game/capture_panel.h"

#include <fmt/format.h>
#include <QKeyEvent>
#include <QStyle>

#include "widgets/controls/prompts.h"
#include "widgets/controls/property_form.h"

namespace earshot {
namespace {

constexpr int timeline_steps_per_s = 30;

/// A slider that jumps to a click. It keeps Home and End while it has the focus; elsewhere they are shortcuts.
class CaptureTimeline : public QSlider {
 public:
  CaptureTimeline() : QSlider(Qt::Horizontal) {}

 protected:
  bool event(QEvent* event) override {
    if (event->type() != QEvent::ShortcutOverride) return QSlider::event(event);
    const int key = static_cast<QKeyEvent*>(event)->key();
    event->setAccepted(key == Qt::Key_Home || key == Qt::Key_End);
    return event->isAccepted();
  }

  void mousePressEvent(QMouseEvent* event) override {
    const int handle_px = style()->pixelMetric(QStyle::PM_SliderLength, nullptr, this);
    setValue(
        QStyle::sliderValueFromPosition(minimum(), maximum(), event->pos().x() - handle_px / 2, width() - handle_px));
    QSlider::mousePressEvent(event);
  }
};

std::string as_minutes(double time_s) {
  const auto tenths = static_cast<int64_t>(10 * time_s);
  return fmt::format("{}:{:02}.{}", tenths / 600, tenths / 10 % 60, tenths % 10);
}

}  // namespace

CapturePanel::CapturePanel(const Models& models, QAction* play)
    : models_(models),
      choice_(make_choice({}, "The capture that plays", [this](int number) { models_.captures.play(number); })),
      close_(make_button("Close", "Close the captures, and return to the project's listener and sources",
                         [this] { models_.captures.close(); })),
      shows_routes_(make_switch("Routes", "Show where players spent their time, over the probe coverage",
                                [this](bool on) {
                                  models_.captures.set_shows_routes(on);
                                  models_.view.change_options([on](ViewOptions& view) { view.coverage = on; });
                                })),
      timeline_(new CaptureTimeline()),
      time_(make_label()),
      hint_(make_label("", "hint")) {
  QPushButton* open = make_button("Open…", "Open one or more recorded play sessions", [this] {
    models_.captures.open(ask_for_files(this, "Open captures", {FileKind::capture}, true));
  });
  open->setObjectName("open capture");
  close_->setObjectName("close capture");
  choice_->setObjectName("capture");
  choice_->setMinimumContentsLength(18);
  shows_routes_->setObjectName("routes");
  timeline_->setObjectName("capture timeline");
  timeline_->setToolTip("Drag to a moment of the capture. The arrow keys step by one frame");
  timeline_->setPageStep(5 * timeline_steps_per_s);
  timeline_->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
  time_->setWordWrap(false);
  hint_->setAlignment(Qt::AlignTop);
  lay_out_column(
      this,
      {make_row({open, choice_, shows_routes_, close_}), make_row({make_action_button(play), timeline_, time_}), hint_},
      2);
  connect(timeline_, &QSlider::valueChanged, this,
          [this](int step) { models_.transport.seek(static_cast<double>(step) / timeline_steps_per_s); });
  connect(&models.captures, &CaptureModel::changed, this, &CapturePanel::refresh);
  connect(&models.transport, &Transport::ticked, this, &CapturePanel::show_time);
  refresh();
}

void CapturePanel::refresh() {
  const CaptureReplay* playing = models_.captures.playing();
  choice_->clear();
  for (const std::shared_ptr<const CaptureReplay>& replay : models_.captures.all()) {
    choice_->addItem(path_to_qt(replay->capture().file().filename()));
    if (replay.get() == playing) choice_->setCurrentIndex(choice_->count() - 1);
  }
  for (QWidget* control : std::initializer_list<QWidget*>{choice_, close_, shows_routes_, timeline_})
    control->setEnabled(playing != nullptr);
  shows_routes_->setChecked(models_.captures.shows_routes());
  hint_->setText(
      playing != nullptr
          ? "You hear the capture through the present design and bake. An emitter plays the project's source or cue of "
            "its name, or else a source of its category. The Issues panel checks the routes, and the Expectations "
            "panel "
            "pins a moment."
          : "A capture is a recorded play session. Record one in the Game panel or from the game, and open it here.");
  show_time();
}

void CapturePanel::show_time() {
  const CaptureReplay* playing = models_.captures.playing();
  const double duration_s = playing != nullptr ? playing->capture().duration_s() : 0;
  const double time_s = std::min(models_.transport.time_s(), duration_s);
  const auto step_at = [](double at_s) {
    return static_cast<int>(std::min(std::round(at_s * timeline_steps_per_s), 2e9));
  };
  const QSignalBlocker quiet(timeline_);
  timeline_->setRange(0, step_at(duration_s));
  if (!timeline_->isSliderDown()) timeline_->setValue(step_at(time_s));
  time_->setText(to_qt(as_minutes(time_s) + " / " + as_minutes(duration_s)));
}

}  // namespace earshot
