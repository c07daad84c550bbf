// WASAPI prints nothing, lists a device that is in use like any other, and takes channels in the order of a WAV file.
#include "audio/output/drivers.h"

namespace earshot {

void quiet_audio_drivers() {}

bool is_device_busy(const std::string& /*name*/) {
  return false;
}

bool has_rears_before_centre(const std::string& /*name*/, size_t /*channels*/) {
  return false;
}

}  // namespace earshot
