#pragma once

#include <filesystem>

#include "core/signal/reverb_response.h"

namespace earshot {

/// What is shown of a response, before and after calibration.
struct ResponseProfile {
  static constexpr float step_s = 0.01F;

  float decay_s = 0;               ///< At 500 Hz.
  float level_db = 0;              ///< Of the first 200 ms.
  std::vector<float> envelope_db;  ///< The energy in each step.
};

ResponseProfile profile_of(const StereoResponse& response);

/// A recorded impulse response, taken apart so that it can be given any decay time.
class RecordedReverb {
 public:
  /// Where the recording has sunk into its own noise, `noise` goes on. Throws, naming the file, if it has no reverb.
  RecordedReverb(const std::filesystem::path& file, const ReverbTexture& noise);

  /// The envelope is the whole file's. The figures are those of the reverb alone.
  [[nodiscard]] const ResponseProfile& as_recorded() const { return recorded_; }
  /// The silence and the direct sound that are cut from its start.
  [[nodiscard]] float trimmed_s() const { return trimmed_s_; }

  /// It keeps its echoes, and how its bands decay against each other. Its first 200 ms get a flat spectrum, so that
  /// it is as loud as any other for any sound, unless `keep_tone`.
  [[nodiscard]] StereoResponse calibrated(ResponseShape shape, bool keep_tone) const;

 private:
  void take_apart(const StereoResponse& reverb, const ReverbTexture& noise);

  ResponseProfile recorded_;
  float trimmed_s_ = 0;
  ReverbTexture texture_;
  ByBand decays_s_{};
  ByBand energies_{};
};

/// "cut 12 ms; decay 0.61 s to 1.00 s; level -8.2 dB to 0.0 dB".
std::string describe_calibration(const RecordedReverb& recording, const ResponseProfile& after);

}  // namespace earshot
