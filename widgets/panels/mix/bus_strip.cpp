#include "widgets/panels/mix/bus_strip.h"

#include <QVBoxLayout>

#include "core/project/library.h"
#include "widgets/controls/controls.h"

namespace earshot {
namespace {

constexpr int fader_steps_per_db = 2;
/// The fader's lowest step silences the bus.
constexpr int lowest_fader_step = -60 * fader_steps_per_db;

QToolButton* make_toggle(const QString& text, const QString& tip, const char* role) {
  auto* button = new QToolButton;
  button->setText(text);
  button->setToolTip(tip);
  button->setCheckable(true);
  button->setProperty("role", role);
  button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
  return button;
}

}  // namespace

BusStrip::BusStrip(const Models& models, const std::function<void(const std::string&)>& choose)
    : models_(models),
      title_(make_toggle("", "", "bus")),
      route_(make_label("", "hint")),
      fader_(new QSlider(Qt::Vertical)),
      meter_(new Meter(Qt::Vertical)),
      gain_(new NumberField({"dB", silence_db, max_fader_db, 1, 0.1, 0},
                            "The fader's gain. Type a value, or drag sideways")),
      mute_(make_toggle("M", "Mute", "mute")),
      solo_(make_toggle("S", "Solo. Solos are not saved in the project", "solo")) {
  setFrameShape(QFrame::StyledPanel);
  setFixedWidth(fontMetrics().horizontalAdvance("-120.0 dB") + 24);
  route_->setAlignment(Qt::AlignHCenter);
  route_->setWordWrap(false);
  fader_->setRange(lowest_fader_step, static_cast<int>(max_fader_db) * fader_steps_per_db);
  fader_->setPageStep(3 * fader_steps_per_db);
  fader_->setMinimumHeight(50);
  fader_->setToolTip("Drag to make everything on this bus louder or quieter");
  lay_out_column(this, {title_, route_, make_row({fader_, meter_}), gain_, make_row({mute_, solo_})}, 2);
  layout()->setSpacing(2);

  Document& document = models.document;
  gain_->edit_with(document, "Set bus gain", [this](Project& project, float gain_db) { set_gain(project, gain_db); });
  connect(fader_, &QSlider::sliderPressed, this, [&document] { document.begin_gesture("Set bus gain"); });
  connect(fader_, &QSlider::sliderReleased, &document, &Document::end_gesture);
  connect(fader_, &QSlider::valueChanged, this, [this, &document](int step) {
    const auto change = [&](Project& project) {
      set_gain(project, step > lowest_fader_step ? static_cast<float>(step) / fader_steps_per_db : silence_db);
    };
    if (fader_->isSliderDown()) {
      document.update_gesture(change);
    } else {
      document.edit("Set bus gain", change);
    }
  });
  connect(title_, &QToolButton::clicked, this, [this, choose] { choose(name_); });
  connect(mute_, &QToolButton::clicked, this, [this, &document](bool on) {
    document.edit("Mute bus", [&](Project& project) { own_entry(project, &Tuning::buses, name_).mute = on; });
  });
  connect(solo_, &QToolButton::clicked, this, [this](bool on) { models_.mix.set_solo(name_, on); });
}

void BusStrip::set_gain(Project& project, float gain_db) const {
  if (snapshot_.empty()) {
    own_entry(project, &Tuning::buses, name_).gain_db = gain_db;
    return;
  }
  std::map<std::string, float>& gains_db = own_entry(project, &Tuning::snapshots, snapshot_).gains_db;
  gains_db.erase(name_);
  if (gain_db != 0) gains_db[name_] = gain_db;
}

void BusStrip::show_bus(size_t number, const std::string& snapshot, bool is_chosen) {
  const Project& project = models_.document.shown();
  const BusPlan& plan = models_.mix.buses();
  number_ = number;
  name_ = plan.names.at(number);
  snapshot_ = snapshot;
  const Bus* stored = find_entry(project, &Tuning::buses, name_);
  const Bus bus = stored != nullptr ? *stored : Bus();
  float gain_db = bus.gain_db;
  if (const Snapshot* changes = find_entry(project, &Tuning::snapshots, snapshot)) {
    gain_db = changes->gains_db.contains(name_) ? changes->gains_db.at(name_) : 0;
  }

  const auto fitted = [&](const QString& text) { return fontMetrics().elidedText(text, Qt::ElideRight, width() - 12); };
  title_->setText(fitted(to_qt(name_)).replace('&', "&&"));
  title_->setToolTip(as_tooltip(to_qt(name_) + ": click to edit this bus's routing and ducking"));
  title_->setChecked(is_chosen);
  // While snapshots change the bus's gain, the label shows the resulting gain instead of the less important routing.
  const float heard_db = energy_to_db(plan.buses[number].gain * plan.buses[number].gain);
  if (!bus.mute && std::abs(heard_db - bus.gain_db) > 0.05F) {
    route_->setText(fitted(QString("now %1").arg(heard_db, 0, 'f', 1)));
  } else {
    route_->setText(number > 0 ? fitted("→ " + to_qt(plan.names[plan.buses[number].parent])) : "→ limiter");
  }
  const QSignalBlocker quiet(fader_);
  fader_->setValue(static_cast<int>(std::lround(gain_db * fader_steps_per_db)));
  gain_->show_value(gain_db);
  mute_->setChecked(bus.mute);
  solo_->setChecked(models_.mix.is_soloed(name_));
  const QString name = to_qt(name_);
  for (const auto& [widget, part] : std::initializer_list<std::pair<QWidget*, const char*>>{
           {title_, "bus "}, {fader_, "fader "}, {gain_, "gain "}, {mute_, "mute "}, {solo_, "solo "}}) {
    widget->setObjectName(part + name);
  }
}

void BusStrip::show_levels() {
  const MixerLevels& levels = models_.mix.levels();
  if (number_ == 0) {
    meter_->show_peaks(std::span(levels.output).first(channel_count(models_.output.choice().mixer.layout)),
                       levels.limiting_db + levels.ducking_db[0]);
  } else {
    meter_->show_peaks({&levels.buses.at(number_), 1}, levels.ducking_db.at(number_));
  }
}

}  // namespace earshot
