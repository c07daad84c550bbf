#include "audio/device.h"

#include <fmt/format.h>
#include <portaudio.h>

#include <algorithm>

#include "audio/quiet_drivers.h"
#include "core/base/error.h"

namespace earshot {
namespace {

void require_no_error(PaError error, std::string_view what) {
  if (error != paNoError) throw Error(fmt::format("{}: {}", what, Pa_GetErrorText(error)));
}

/// PortAudio counts its users, so these may overlap.
class PortAudioSession {
 public:
  PortAudioSession() {
    quiet_audio_drivers();
    require_no_error(Pa_Initialize(), "the sound system cannot be started");
  }
  PortAudioSession(const PortAudioSession&) = delete;
  PortAudioSession& operator=(const PortAudioSession&) = delete;
  ~PortAudioSession() { Pa_Terminate(); }
};

std::vector<PaDeviceIndex> stereo_outputs() {
  std::vector<PaDeviceIndex> devices;
  for (PaDeviceIndex device = 0; device < Pa_GetDeviceCount(); ++device) {
    if (Pa_GetDeviceInfo(device)->maxOutputChannels >= 2) devices.push_back(device);
  }
  return devices;
}

PaDeviceIndex find_output(const std::string& name) {
  if (name.empty()) {
    if (Pa_GetDefaultOutputDevice() == paNoDevice) throw Error("no sound card was found");
    return Pa_GetDefaultOutputDevice();
  }
  for (const PaDeviceIndex device : stereo_outputs()) {
    if (name == Pa_GetDeviceInfo(device)->name) return device;
  }
  throw Error(fmt::format("the sound device \"{}\" was not found", name));
}

}  // namespace

struct AudioDevice::Stream {
  PortAudioSession session;
  std::unique_ptr<PaStream, PaError (*)(PaStream*)> handle{nullptr, Pa_CloseStream};

  static int play(const void* /*input*/, void* output, unsigned long /*frames*/,
                  const PaStreamCallbackTimeInfo* /*time*/, PaStreamCallbackFlags flags, void* user) {
    auto& device = *static_cast<AudioDevice*>(user);
    if ((flags & paOutputUnderflow) != 0) ++device.dropouts_;
    const std::span<float, 2 * block_frames> block(static_cast<float*>(output), 2 * block_frames);
    device.mixer_.render(block);
    for (float& sample : block) sample = std::clamp(sample, -1.0F, 1.0F);
    return paContinue;
  }
};

std::vector<std::string> output_device_names() {
  const PortAudioSession session;
  std::vector<std::string> names;
  for (const PaDeviceIndex device : stereo_outputs()) names.emplace_back(Pa_GetDeviceInfo(device)->name);
  return names;
}

AudioDevice::AudioDevice(Mixer& mixer, const std::string& name) : mixer_(mixer), stream_(std::make_unique<Stream>()) {
  const PaDeviceIndex device = find_output(name);
  const PaDeviceInfo& info = *Pa_GetDeviceInfo(device);
  name_ = info.name;
  // The higher latency leaves room for a bake that keeps every core busy.
  const PaStreamParameters stereo{device, 2, paFloat32, info.defaultHighOutputLatency, nullptr};
  PaStream* handle = nullptr;
  const std::string failure = fmt::format("the sound device \"{}\" cannot play at {} Hz", name_, sample_rate_hz);
  require_no_error(Pa_OpenStream(&handle, nullptr, &stereo, sample_rate_hz, block_frames, paNoFlag, Stream::play, this),
                   failure);
  stream_->handle.reset(handle);
  require_no_error(Pa_StartStream(handle), failure);
}

AudioDevice::~AudioDevice() {
  Pa_StopStream(stream_->handle.get());
}

bool AudioDevice::is_running() const {
  return Pa_IsStreamActive(stream_->handle.get()) == 1;
}

double AudioDevice::load() const {
  return Pa_GetStreamCpuLoad(stream_->handle.get());
}

}  // namespace earshot
