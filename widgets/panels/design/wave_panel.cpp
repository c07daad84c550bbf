#include "widgets/panels/design/wave_panel.h"

#include "widgets/controls/controls.h"

namespace earshot {

WavePanel::WavePanel(WaveModel& wave)
    : wave_(wave),
      play_(make_button("Pause", "Play or pause the movie of the wave. It makes no sound",
                        [&wave] { wave.set_playing(!wave.is_playing()); })),
      time_(new QSlider(Qt::Horizontal)),
      clock_(make_label()),
      about_(make_label("", "hint")) {
  play_->setObjectName("play wave");
  play_->setFixedWidth(play_->sizeHint().width() + 12);
  time_->setObjectName("wave time");
  time_->setToolTip("Drag to move the wave back and forth in time");
  clock_->setFixedWidth(fontMetrics().horizontalAdvance("000 ms, 00.0 m") + 12);
  about_->setAlignment(Qt::AlignTop);
  QComboBox* speed = make_choice({"20 times slower", "50 times slower", "150 times slower"},
                                 "How much slower than real sound the movie plays", [&wave](int index) {
                                   wave.set_slowness(std::array{20.0F, 50.0F, 150.0F}.at(index));
                                 });
  speed->setCurrentIndex(1);
  speed->setFixedWidth(fontMetrics().horizontalAdvance(speed->itemText(2)) + 40);
  lay_out_column(this, {make_row({play_, time_, clock_, speed}), about_}, 1);
  connect(time_, &QSlider::valueChanged, this, [&wave](int frame) { wave.seek(frame); });
  connect(&wave, &WaveModel::changed, this, &WavePanel::refresh);
  refresh();
}

void WavePanel::refresh() {
  const std::shared_ptr<const WaveMovie>& movie = wave_.movie();
  play_->setEnabled(movie != nullptr);
  play_->setText(wave_.is_playing() ? "Pause" : "Play");
  time_->setEnabled(movie != nullptr);
  if (!movie) {
    clock_->clear();
    about_->setText(wave_.problem().empty() ? "Simulating a pulse from the listener…"
                                            : to_qt(as_sentence(wave_.problem())));
    return;
  }
  const QSignalBlocker quiet(time_);
  time_->setRange(0, static_cast<int>(movie->frames.size()) - 1);
  time_->setValue(static_cast<int>(wave_.frame()));
  const float time_s = std::max(movie->time_s(wave_.frame()), 0.0F);
  clock_->setText(QString("%1 ms, %2 m").arg(1000 * time_s, 0, 'f', 0).arg(speed_of_sound_m_s * time_s, 0, 'f', 1));
  about_->setText(QString("A pulse of up to %1 Hz spreads from the listener across the heatmap's slice, with every "
                          "door open. Sound takes the same ways in both "
                          "directions, so where the wave gets out is where sounds get in.")
                      .arg(movie->top_frequency_hz, 0, 'f', 0));
}

}  // namespace earshot
