#include "widgets/model/sound_output.h"

#include <QSettings>

#include "core/base/error.h"
#include "widgets/qt_text.h"

namespace earshot {
namespace {

constexpr auto device_setting = "sound/device";

}  // namespace

SoundOutput::SoundOutput()
    : worker_([this](const std::string& problem) {
        problem_ = to_qt(problem);
        Q_EMIT changed();
      }) {
  connect(&health_timer_, &QTimer::timeout, this, [this] {
    if (!playback_ || playback_->device.is_running()) return;
    problem_ = "the device \"" + to_qt(playback_->device.name()) + "\" has stopped; choose one again";
    Q_EMIT closing();
    playback_ = nullptr;
    Q_EMIT changed();
  });
  health_timer_.start(std::chrono::seconds(1));
  choose_device(chosen_device());
}

QString SoundOutput::chosen_device() {
  return QSettings().value(device_setting).toString();
}

void SoundOutput::choose_device(const QString& name) {
  // PortAudio is for one thread at a time, so a choice waits until the one before it has been answered.
  if (worker_.is_busy()) {
    QTimer::singleShot(std::chrono::milliseconds(100), this, [this, name] { choose_device(name); });
    return;
  }
  QSettings().setValue(device_setting, name);
  Q_EMIT closing();
  playback_ = nullptr;
  worker_.submit([this, wanted = name.toStdString()](const auto&) {
    QStringList names;
    for (const std::string& device_name : output_device_names()) names.append(to_qt(device_name));
    std::shared_ptr<Playback> playback;
    QString problem;
    try {
      playback = std::make_shared<Playback>(wanted);
    } catch (const Error& refusal) {
      problem = to_qt(refusal.what());
    }
    return [this, names, playback, problem] {
      device_names_ = names;
      playback_ = playback;
      problem_ = problem;
      set_volume_db(volume_db_);
      Q_EMIT changed();
    };
  });
}

void SoundOutput::set_volume_db(float volume_db) {
  volume_db_ = volume_db;
  if (playback_) playback_->mixer.set_output_gain(db_to_gain(volume_db));
}

}  // namespace earshot
