#pragma once

#include <QStringList>
#include <QTimer>

#include "audio/device.h"
#include "widgets/model/worker.h"

namespace earshot {

/// The sound device and its mixer, opened in the background. Without one, the editor says why and works on.
class SoundOutput : public QObject {
  Q_OBJECT
 public:
  SoundOutput();

  /// Empty for the system's default. It is remembered.
  void choose_device(const QString& name);
  [[nodiscard]] static QString chosen_device();
  [[nodiscard]] const QStringList& device_names() const { return device_names_; }

  /// Both are null while there is no sound.
  [[nodiscard]] Mixer* mixer() const { return playback_ ? &playback_->mixer : nullptr; }
  [[nodiscard]] const AudioDevice* device() const { return playback_ ? &playback_->device : nullptr; }
  /// Why there is no sound, or empty.
  [[nodiscard]] const QString& problem() const { return problem_; }

  /// Only for listening here: it is not part of the project.
  void set_volume_db(float volume_db);

 Q_SIGNALS:
  /// The mixer is about to go away.
  void closing();
  void changed();

 private:
  struct Playback {
    explicit Playback(const std::string& device_name) : device(mixer, device_name) {}
    Mixer mixer;
    AudioDevice device;
  };

  std::shared_ptr<Playback> playback_;
  QStringList device_names_;
  QString problem_;
  float volume_db_ = 0;
  QTimer health_timer_;
  Worker worker_;
};

}  // namespace earshot
