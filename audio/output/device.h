#pragma once

#include <memory>
#include <string>
#include <vector>

#include "audio/output/playout.h"

namespace earshot {

/// Returns the names of the devices that can play stereo.
std::vector<std::string> output_device_names();

struct DeviceChoice {
  std::string name;       ///< The device's name, or empty for the system's default device.
  int buffer_frames = 0;  ///< The buffer size, or 0 for the device's default high latency, which is the safer choice.
};

/// Plays a mixer through PortAudio until it is destroyed. Use devices from one thread at a time.
class AudioDevice {
 public:
  /// Opens and starts the device. If that fails, throws an Error that gives the reason.
  explicit AudioDevice(Playout& playout, const DeviceChoice& choice = {});
  AudioDevice(const AudioDevice&) = delete;
  AudioDevice& operator=(const AudioDevice&) = delete;
  ~AudioDevice();

  [[nodiscard]] const std::string& name() const { return name_; }
  /// Returns the rate at which the device plays. If it is not Earshot's own, the mix is resampled.
  [[nodiscard]] double rate_hz() const { return rate_hz_; }

  /// Returns false once the stream has stopped, such as when the device is unplugged.
  [[nodiscard]] bool is_running() const;
  /// Returns the latency from the mixer to the speakers: the mixer's own, plus the latency that the device has granted.
  [[nodiscard]] double latency_s() const;

 private:
  struct Stream;

  Playout& playout_;
  std::string name_;
  double rate_hz_ = sample_rate_hz;
  bool has_rears_before_centre_ = false;
  std::unique_ptr<Stream> stream_;
};

}  // namespace earshot
