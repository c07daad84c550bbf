// An ALSA plug-in that stands in for awkward hardware. It plays only at 44.1 kHz, into the file that its `file` key
// names. With the key `busy`, it cannot be opened.
#include <alsa/asoundlib.h>
#include <alsa/pcm_external.h>
#include <sys/eventfd.h>

#include <array>
#include <fstream>
#include <memory>

namespace {

struct MockCard {
  snd_pcm_ioplug_t plug{};
  std::ofstream file;
  snd_pcm_uframes_t played_frames = 0;

  static MockCard& of(snd_pcm_ioplug_t* plug) { return *static_cast<MockCard*>(plug->private_data); }
};

int do_nothing(snd_pcm_ioplug_t* /*plug*/) {
  return 0;
}

snd_pcm_sframes_t write_frames(snd_pcm_ioplug_t* plug, const snd_pcm_channel_area_t* areas, snd_pcm_uframes_t offset,
                               snd_pcm_uframes_t frames) {
  const size_t frame_bytes = areas->step / 8;
  MockCard::of(plug).file.write(static_cast<const char*>(areas->addr) + offset * frame_bytes,
                                static_cast<std::streamsize>(frames * frame_bytes));
  MockCard::of(plug).played_frames += frames;
  return static_cast<snd_pcm_sframes_t>(frames);
}

int close_card(snd_pcm_ioplug_t* plug) {
  const std::unique_ptr<MockCard> card(&MockCard::of(plug));
  return close(plug->poll_fd);
}

const snd_pcm_ioplug_callback_t card_callbacks{
    .start = do_nothing,
    .stop = do_nothing,
    .pointer = [](snd_pcm_ioplug_t* plug) { return static_cast<snd_pcm_sframes_t>(MockCard::of(plug).played_frames); },
    .transfer = write_frames,
    .close = close_card};

}  // namespace

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming): ALSA chooses these names.
extern "C" {
SND_PCM_PLUGIN_DEFINE_FUNC(mock) {
  static_cast<void>(root);
  snd_config_t* setting = nullptr;
  if (stream != SND_PCM_STREAM_PLAYBACK) return -EINVAL;
  if (snd_config_search(conf, "busy", &setting) == 0) return -EBUSY;
  const char* file = nullptr;
  if (snd_config_search(conf, "file", &setting) != 0 || snd_config_get_string(setting, &file) != 0) return -EINVAL;
  auto card = std::make_unique<MockCard>();
  card->file.open(file, std::ios::binary | std::ios::app);
  card->plug = {.version = SND_PCM_IOPLUG_VERSION,
                .name = "mock",
                .flags = SND_PCM_IOPLUG_FLAG_BOUNDARY_WA,
                .poll_fd = eventfd(0, 0),
                .poll_events = POLLOUT,
                .callback = &card_callbacks,
                .private_data = card.get()};
  if (const int error = snd_pcm_ioplug_create(&card->plug, name, stream, mode); error < 0) return error;
  snd_pcm_ioplug_t* plug = &card.release()->plug;
  for (const auto& [parameter, value] :
       {std::pair<int, unsigned>(SND_PCM_IOPLUG_HW_ACCESS, SND_PCM_ACCESS_RW_INTERLEAVED),
        {SND_PCM_IOPLUG_HW_FORMAT, SND_PCM_FORMAT_FLOAT},
        {SND_PCM_IOPLUG_HW_CHANNELS, 2},
        {SND_PCM_IOPLUG_HW_RATE, 44'100}})
    snd_pcm_ioplug_set_param_list(plug, parameter, 1, &value);
  snd_pcm_ioplug_set_param_minmax(plug, SND_PCM_IOPLUG_HW_PERIOD_BYTES, 64, 65'536);
  snd_pcm_ioplug_set_param_minmax(plug, SND_PCM_IOPLUG_HW_PERIODS, 2, 64);
  *pcmp = plug->pcm;
  return 0;
}
SND_PCM_PLUGIN_SYMBOL(mock)
}
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)
