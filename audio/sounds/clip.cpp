#include "audio/sounds/clip.h"

#include <cmath>

#include <fmt/format.h>
#include <utility>

#include "core/base/error.h"
#include "core/signal/files/ambisonics.h"
#include "core/signal/files/sound_decoder.h"
#include "core/signal/sample_rate.h"

namespace earshot {
namespace {

/// The narrowness of the virtual microphones of a bed. It lies between that with the least sound from behind and that
/// with the widest stereo image.
constexpr float bed_pattern = 2.4F;

void read_head(const std::filesystem::path& file, Clip& clip, Warnings& warnings) {
  const auto head_from = [&](SoundDecoder& decoder) {
    std::vector<float> head(size_t{sample_rate_hz} * decoder.channels());
    decoder.read(head);
    return played_channels(head, decoder.header());
  };
  SoundDecoder once(file, false);
  clip.channels = head_from(once);
  clip.frames = std::llround(once.frames());
  clip.streamed_file = file;
  if (once.has_damaged_samples()) warnings.push_back(damaged_samples_warning(file));
  if (!once.header().loop) return;
  SoundDecoder looping(file, true);
  clip.as_loop = head_from(looping);
}

void read_whole(const std::filesystem::path& file, Clip& clip, Warnings& warnings) {
  const Sound sound = read_sound(file);
  if (sound.damaged_samples > 0) warnings.push_back(damaged_samples_warning(file));
  const LoopRange whole{0, std::ssize(sound.samples) / sound.channels};
  const LoopRange marked = sound.header.loop.value_or(whole);
  for (const std::vector<float>& channel : played_channels(sound.samples, sound.header)) {
    clip.channels.push_back(to_playable(channel, sound.rate_hz));
    if (sound.rate_hz == sample_rate_hz && !sound.header.loop) continue;
    PlayableLoop loop = to_playable_loop(channel, sound.rate_hz, marked.end <= whole.end ? marked : whole);
    clip.as_loop.push_back(std::move(loop.samples));
    clip.loop_start = loop.start;
  }
  clip.frames = std::ssize(clip.channels[0]);
}

}  // namespace

Channels deinterleave(std::span<const float> samples, size_t channel_count) {
  const bool mixes_down = channel_count > max_clip_channels;
  const float gain = mixes_down ? 1 / static_cast<float>(channel_count) : 1;
  Channels channels(mixes_down ? 1 : channel_count, std::vector<float>(samples.size() / channel_count));
  for (size_t channel = 0; channel < channel_count; ++channel) {
    std::vector<float>& output = channels[mixes_down ? 0 : channel];
    for (size_t frame = 0; frame < output.size(); ++frame)
      output[frame] += gain * samples[frame * channel_count + channel];
  }
  return channels;
}

Channels played_channels(std::span<const float> samples, const SoundHeader& header) {
  if (header.kind == ChannelKind::speakers) return deinterleave(samples, header.channels);
  Channels channels;
  for (const Vec3 direction : bed_directions)
    channels.push_back(virtual_microphone(samples, header, bed_pattern * direction));
  return channels;
}

ClipPointer make_clip(Channels channels) {
  const int64_t frames = std::ssize(channels.at(0));
  return std::make_shared<Clip>(Clip{std::move(channels), {}, frames});
}

ClipPointer load_clip(const std::filesystem::path& file, Warnings& warnings) {
  const SoundHeader header = SoundReader(file).header();
  const int64_t known_frames = header.has_known_length() ? header.frames : 0;
  if (known_frames > int64_t{3600} * longest_streamed_hours * header.rate_hz) {
    throw Error(file, fmt::format("the sound is longer than {} hours", longest_streamed_hours));
  }
  auto clip = std::make_shared<Clip>();
  if (known_frames > int64_t{longest_held_s} * header.rate_hz) {
    read_head(file, *clip, warnings);
  } else {
    read_whole(file, *clip, warnings);
  }
  clip->is_bed = header.kind != ChannelKind::speakers;
  if (header.azimuths_deg.size() == clip->channels.size()) clip->azimuths_deg = header.azimuths_deg;
  std::ranges::copy(find_sound_problems(file), std::back_inserter(warnings));
  return clip;
}

}  // namespace earshot
