#pragma once

#include <filesystem>

#include "core/base/error.h"
#include "core/signal/reverb/reverb_response.h"

namespace earshot {

/// The measurements of an impulse response that are shown before and after calibration.
struct ResponseProfile {
  static constexpr float step_s = 0.01F;

  float decay_s = 0;               ///< The decay time at 500 Hz.
  float level_db = 0;              ///< The energy of the first 200 ms.
  std::vector<float> envelope_db;  ///< The energy in each interval of `step_s`.
};

ResponseProfile profile_of(const StereoResponse& response);

/// A recorded impulse response, split into bands with their decay removed, so that it can be given any decay time.
class RecordedReverb {
 public:
  /// Loads and analyses `file`. `noise` replaces the tail from where the recording falls to its noise floor. Throws an
  /// error that names the file if the recording has no reverb.
  RecordedReverb(const std::filesystem::path& file, const ReverbTexture& noise);

  [[nodiscard]] const Warnings& warnings() const { return warnings_; }

  /// Returns the profile before calibration. The envelope covers the whole file, while the decay time and the level are
  /// measured on the reverb alone.
  [[nodiscard]] const ResponseProfile& as_recorded() const { return recorded_; }
  /// Returns the duration of the silence and the direct sound that are trimmed from the start of the recording.
  [[nodiscard]] float trimmed_s() const { return trimmed_s_; }

  /// Returns each band's decay time after calibration, as a multiple of the decay time at 500 Hz.
  [[nodiscard]] ByBand decay_ratios() const;
  /// Returns the recording reshaped to the decay time of `shape`. The result keeps the recording's echoes and the
  /// ratios between its bands' decay times. Unless `keep_tone` is set, the first 200 ms get a flat spectrum, so that
  /// every response is equally loud for any sound.
  [[nodiscard]] StereoResponse calibrated(ResponseShape shape, bool keep_tone) const;

 private:
  void analyse_bands(const StereoResponse& reverb, const ReverbTexture& noise);

  Warnings warnings_;
  ResponseProfile recorded_;
  float trimmed_s_ = 0;
  ReverbTexture texture_;
  ByBand decays_s_{};
  ByBand energies_{};
};

/// Returns a summary such as "cut 12 ms; decay 0.61 s to 1.00 s; level -8.2 dB to 0.0 dB".
std::string describe_calibration(const RecordedReverb& recording, const ResponseProfile& after);

}  // namespace earshot
