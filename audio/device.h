#pragma once

#include <atomic>
#include <memory>
#include <string>
#include <vector>

#include "audio/mixer.h"

namespace earshot {

/// The names of the devices that can play stereo.
std::vector<std::string> output_device_names();

/// Plays a mixer through PortAudio for as long as it lives. Use devices from one thread at a time.
class AudioDevice {
 public:
  /// An empty name means the system's default. Throws an Error that says why if there can be no sound.
  explicit AudioDevice(Mixer& mixer, const std::string& name = {});
  AudioDevice(const AudioDevice&) = delete;
  AudioDevice& operator=(const AudioDevice&) = delete;
  ~AudioDevice();

  [[nodiscard]] const std::string& name() const { return name_; }

  /// False once the device has gone away.
  [[nodiscard]] bool is_running() const;

  /// The share of real time that the callback takes.
  [[nodiscard]] double load() const;
  [[nodiscard]] int dropouts() const { return dropouts_; }

 private:
  struct Stream;

  Mixer& mixer_;
  std::string name_;
  std::atomic<int> dropouts_ = 0;
  std::unique_ptr<Stream> stream_;
};

}  // namespace earshot
