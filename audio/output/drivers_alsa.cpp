#include <alsa/asoundlib.h>
#include <dlfcn.h>

#include <memory>

#include "audio/output/drivers.h"

namespace earshot {
namespace {

void ignore_alsa_message(const char* /*file*/, int /*line*/, const char* /*function*/, int /*error*/,
                         const char* /*format*/, ...) {}

struct OpenPcm {
  /// PortAudio calls a raw device "Card: Device (hw:1,0)", and any other device by its name in ALSA.
  explicit OpenPcm(const std::string& name) {
    const size_t raw = name.rfind("(hw:");
    const std::string alsa_name = raw != std::string::npos ? name.substr(raw + 1, name.size() - raw - 2) : name;
    snd_pcm_t* opened = nullptr;
    error =
        snd_pcm_open(&opened, name.empty() ? "default" : alsa_name.c_str(), SND_PCM_STREAM_PLAYBACK, SND_PCM_NONBLOCK);
    if (error == 0) pcm.reset(opened);
  }

  int error = 0;
  std::unique_ptr<snd_pcm_t, int (*)(snd_pcm_t*)> pcm{nullptr, snd_pcm_close};
};

/// Returns whether the device says that its third channel is the centre, as USB devices do.
bool has_wav_order(const std::string& name, size_t channels) {
  const OpenPcm device(name);
  const std::unique_ptr<snd_pcm_chmap_query_t*, void (*)(snd_pcm_chmap_query_t**)> maps(
      device.pcm ? snd_pcm_query_chmaps(device.pcm.get()) : nullptr, snd_pcm_free_chmaps);
  for (snd_pcm_chmap_query_t** entry = maps.get(); entry != nullptr && *entry != nullptr; ++entry) {
    const snd_pcm_chmap_t& map = (*entry)->map;
    if ((*entry)->type == SND_CHMAP_TYPE_FIXED && map.channels >= channels) return map.pos[2] == SND_CHMAP_FC;
  }
  return false;
}

}  // namespace

bool is_device_busy(const std::string& name) {
  return OpenPcm(name).error == -EBUSY;
}

bool has_rears_before_centre(const std::string& name, size_t channels) {
  return channels > 2 && !has_wav_order(name, channels);
}

void quiet_audio_drivers() {
  snd_lib_error_set_handler(ignore_alsa_message);
  using SetHandler = void (*)(void (*)(const char*));
  if (const auto set_handler = reinterpret_cast<SetHandler>(dlsym(RTLD_DEFAULT, "jack_set_error_function"))) {
    set_handler([](const char* /*message*/) {});
  }
}

}  // namespace earshot
