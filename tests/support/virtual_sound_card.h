#pragma once

#include <fmt/format.h>

#include <cstring>
#include <vector>

#include "core/base/os/files.h"
#include "core/base/os/system.h"
#include "tests/support/scratch.h"

namespace earshot {

/// While this object exists, ALSA's default device writes its samples to a file, without real-time pacing.
class VirtualSoundCard {
 public:
  /// `device` is the device's definition in ALSA's configuration, apart from its `file`. The type `mock` is the plug-in
  /// in mock_card.cpp.
  explicit VirtualSoundCard(std::string_view device = "type file format raw slave.pcm { type null }")
      : configuration_(
            "ALSA_CONFIG_PATH",
            folder_.write("asound.conf", fmt::format(R"(pcm_type.mock {{ lib "{}" }} pcm.!default {{ {} file "{}" }})",
                                                     (program_folder() / "libearshot_mock_card.so").string(), device,
                                                     recording_.string()))) {}

  /// Returns the samples played so far, as interleaved stereo.
  [[nodiscard]] std::vector<float> played() const {
    const std::string bytes = read_file(recording_);
    std::vector<float> samples(bytes.size() / sizeof(float));
    std::memcpy(samples.data(), bytes.data(), samples.size() * sizeof(float));
    return samples;
  }

  [[nodiscard]] size_t samples_played() const {
    std::error_code absent;
    const uintmax_t size = std::filesystem::file_size(recording_, absent);
    return absent ? 0 : size / sizeof(float);
  }

 private:
  // ALSA splits its list of configuration files at spaces, so this name has none.
  ScratchFolder folder_{"earshot-alsa"};
  std::filesystem::path recording_ = folder_ / "played.raw";
  ScopedVariable configuration_;
};

/// While this object exists, ALSA's default device is a card that does not exist.
class NoSoundCard {
 private:
  ScratchFolder folder_{"earshot-alsa"};
  ScopedVariable configuration_{"ALSA_CONFIG_PATH", folder_.write("asound.conf", "pcm.!default { type hw card 9 }")};
};

}  // namespace earshot
