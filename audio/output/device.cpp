#include "audio/output/device.h"

#include <fmt/format.h>
#include <portaudio.h>

#include <algorithm>
#include <cstring>
#include <utility>

#include "audio/output/drivers.h"
#include "core/base/error.h"
#include "core/base/os/system.h"
#include "core/signal/stream_resampler.h"

namespace earshot {
namespace {

void require_no_error(PaError error, std::string_view what) {
  if (error != paNoError) throw Error(fmt::format("{}: {}", what, Pa_GetErrorText(error)));
}

/// Keeps PortAudio initialised. PortAudio counts its initialisations, so sessions may overlap.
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

/// Returns WASAPI, or null on another system. PortAudio may list Windows' devices again under older interfaces.
const PaHostApiInfo* wasapi() {
  return Pa_GetHostApiInfo(Pa_HostApiTypeIdToHostApiIndex(paWASAPI));
}

std::vector<PaDeviceIndex> stereo_outputs() {
  std::vector<PaDeviceIndex> devices;
  for (PaDeviceIndex device = 0; device < Pa_GetDeviceCount(); ++device) {
    const PaDeviceInfo& info = *Pa_GetDeviceInfo(device);
    if (info.maxOutputChannels >= 2 && (wasapi() == nullptr || Pa_GetHostApiInfo(info.hostApi) == wasapi()))
      devices.push_back(device);
  }
  return devices;
}

Error busy_error(const std::string& name) {
  return Error(
      fmt::format("the sound device \"{}\" is busy: another program is using it", name.empty() ? "default" : name));
}

PaDeviceIndex find_output(const std::string& name) {
  const PaDeviceIndex usual = wasapi() != nullptr ? wasapi()->defaultOutputDevice : Pa_GetDefaultOutputDevice();
  if (name.empty() && usual != paNoDevice) return usual;
  for (const PaDeviceIndex device : stereo_outputs()) {
    if (name == Pa_GetDeviceInfo(device)->name) return device;
  }
  if (is_device_busy(name)) throw busy_error(name);
  throw Error(name.empty() ? "no sound card was found" : fmt::format("the sound device \"{}\" was not found", name));
}

/// Spreads a block's frames over a larger number of channels, in place. The added channels are silent.
void add_silent_channels(float* samples, size_t channels, size_t all_channels) {
  for (size_t frame = block_frames; all_channels > channels && frame-- > 0;) {
    float* wide = samples + frame * all_channels;
    std::memmove(wide, samples + frame * channels, channels * sizeof(float));
    std::fill(wide + channels, wide + all_channels, 0.0F);
  }
}

}  // namespace

struct AudioDevice::Stream {
  PortAudioSession session;
  std::optional<StreamResampler> resampler;  ///< Only a device that lacks Earshot's sample rate has one.
  std::unique_ptr<PaStream, PaError (*)(PaStream*)> handle{nullptr, Pa_CloseStream};
  bool has_priority = false;
  size_t device_channels = 0;

  static int play(const void* /*input*/, void* output, unsigned long /*frames*/,
                  const PaStreamCallbackTimeInfo* /*time*/, PaStreamCallbackFlags flags, void* user) {
    auto& device = *static_cast<AudioDevice*>(user);
    if (!std::exchange(device.stream_->has_priority, true)) raise_thread_priority();
    if ((flags & paOutputUnderflow) != 0) device.playout_.count_dropout();
    const size_t channels = device.playout_.mixer.channels();
    const std::span block(static_cast<float*>(output), channels * block_frames);
    if (auto& resampler = device.stream_->resampler) {
      resampler->read(block);
    } else {
      device.playout_.fill_block(block);
    }
    for (size_t first = 0; device.has_rears_before_centre_ && first < block.size(); first += channels) {
      std::swap_ranges(&block[first + 2], &block[first + 4], &block[first + 4]);
    }
    add_silent_channels(block.data(), channels, device.stream_->device_channels);
    return paContinue;
  }
};

std::vector<std::string> output_device_names() {
  const PortAudioSession session;
  std::vector<std::string> names;
  for (const PaDeviceIndex device : stereo_outputs()) names.emplace_back(Pa_GetDeviceInfo(device)->name);
  return names;
}

AudioDevice::AudioDevice(Playout& playout, const DeviceChoice& choice)
    : playout_(playout), stream_(std::make_unique<Stream>()) {
  const PaDeviceIndex device = find_output(choice.name);
  const PaDeviceInfo& info = *Pa_GetDeviceInfo(device);
  const auto channels = static_cast<int>(playout.mixer.channels());
  name_ = info.name;
  if (info.maxOutputChannels < channels) {
    throw Error(fmt::format("the sound device \"{}\" has {} channels, and {} needs {}", name_, info.maxOutputChannels,
                            layout_names.of(playout.mixer.layout()), channels));
  }
  has_rears_before_centre_ =
      Pa_GetHostApiInfo(info.hostApi)->type == paALSA && has_rears_before_centre(name_, playout.mixer.channels());
  // The higher latency leaves room for a bake that keeps every core busy.
  const double buffer_s = choice.buffer_frames > 0 ? static_cast<double>(choice.buffer_frames) / sample_rate_hz
                                                   : info.defaultHighOutputLatency;
  // WASAPI may take only the number of channels that Windows is set to mix.
  const int device_channels = wasapi() != nullptr ? info.maxOutputChannels : channels;
  stream_->device_channels = device_channels;
  const PaStreamParameters wanted{device, device_channels, paFloat32, buffer_s, nullptr};
  if (Pa_IsFormatSupported(nullptr, &wanted, sample_rate_hz) == paInvalidSampleRate) {
    rate_hz_ = info.defaultSampleRate;
    stream_->resampler.emplace(rate_hz_, playout.mixer.channels(), block_frames,
                               [&playout](std::span<float> block) { playout.fill_block(block); });
  }
  PaStream* handle = nullptr;
  const PaError opened = Pa_OpenStream(&handle, nullptr, &wanted, rate_hz_, block_frames, paNoFlag, Stream::play, this);
  if (opened == paDeviceUnavailable) throw busy_error(name_);
  const std::string failure = fmt::format("the sound device \"{}\" cannot play at {} Hz", name_, rate_hz_);
  require_no_error(opened, failure);
  stream_->handle.reset(handle);
  require_no_error(Pa_StartStream(handle), failure);
}

AudioDevice::~AudioDevice() {
  Pa_StopStream(stream_->handle.get());
}

bool AudioDevice::is_running() const {
  return Pa_IsStreamActive(stream_->handle.get()) == 1;
}

double AudioDevice::latency_s() const {
  const auto& resampler = stream_->resampler;
  return Pa_GetStreamInfo(stream_->handle.get())->outputLatency + (resampler ? resampler->latency_s() : 0) +
         static_cast<double>(Mixer::latency_frames) / sample_rate_hz;
}

}  // namespace earshot
