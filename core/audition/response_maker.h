#pragma once

#include <optional>

#include "core/base/error.h"
#include "core/runtime/design/reverb_routing.h"
#include "core/signal/reverb/reverb_calibration.h"

namespace earshot {

/// Makes the impulse responses of reverb slots. It caches the last recording that it read, so make a new ResponseMaker
/// whenever that file may have changed.
class ResponseMaker {
 public:
  /// Returns the slot's recording, or null if it has none. A recording that cannot be used gives null and one warning.
  const RecordedReverb* recording_of(const ReverbSlot& slot, Warnings& warnings);
  /// Returns the slot's response, which is calibrated from its recording or, without a usable recording, generated.
  StereoResponse response_of(const ReverbSlot& slot, bool outdoor, size_t place, Warnings& warnings,
                             size_t max_frames = SIZE_MAX);
  /// Returns the part of a slot's response that one reverb bus plays: early, late or whole.
  StereoResponse response_of(const ReverbRouting& routing, const ReverbBus& bus, Warnings& warnings,
                             size_t max_frames = SIZE_MAX);

 private:
  ReverbTexture noise_ = noise_texture();
  std::filesystem::path last_file_;
  std::optional<RecordedReverb> last_recording_;
};

}  // namespace earshot
