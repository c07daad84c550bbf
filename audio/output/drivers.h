// What the platform's sound system knows about devices, and PortAudio does not tell.
#pragma once

#include <string>

namespace earshot {

/// Stops ALSA and JACK from printing a hundred lines while PortAudio looks for devices.
void quiet_audio_drivers();

/// Returns whether another program is holding the device that has this name in PortAudio. An empty name means the
/// default device. PortAudio leaves such a device out of its list, as if it did not exist.
bool is_device_busy(const std::string& name);

/// Returns whether an ALSA device takes the rear channels before the centre and the LFE. That is ALSA's own order, but
/// a raw device may have the order of a WAV file. The device must not be open.
bool has_rears_before_centre(const std::string& name, size_t channels);

}  // namespace earshot
