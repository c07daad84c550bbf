#include "core/signal/sound_file.h"

#include <fmt/format.h>
#include <sndfile.h>
#include <soxr.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/base/error.h"
#include "core/signal/sample_rate.h"

namespace earshot {
namespace {

constexpr size_t chunk_frames = 8192;
constexpr int max_sound_minutes = 60;

}  // namespace

Sound read_sound(const std::filesystem::path& file) {
  open_input(file);
  SF_INFO info{};
  const std::unique_ptr<SNDFILE, int (*)(SNDFILE*)> input(sf_open(file.string().c_str(), SFM_READ, &info), sf_close);
  if (!input) throw Error(file, fmt::format("is not a sound that can be read: {}", sf_strerror(nullptr)));

  // The length in the header is not trusted: a cut file claims more than it holds.
  Sound sound{info.samplerate, info.channels, {}};
  const size_t max_samples = size_t{60} * max_sound_minutes * info.samplerate * info.channels;
  std::vector<float> chunk(chunk_frames * info.channels);
  while (const sf_count_t count = sf_read_float(input.get(), chunk.data(), std::ssize(chunk))) {
    sound.samples.insert(sound.samples.end(), chunk.begin(), chunk.begin() + count);
    if (sound.samples.size() > max_samples) {
      throw Error(file, fmt::format("the sound is longer than {} minutes", max_sound_minutes));
    }
  }
  if (sound.samples.empty()) throw Error(file, "the sound has no samples");
  if (!std::ranges::all_of(sound.samples, [](float sample) { return std::isfinite(sample); })) {
    throw Error(file, "the sound has samples that are not finite numbers");
  }
  return sound;
}

std::vector<float> to_playable_mono(const Sound& sound) {
  std::vector<float> mono(sound.samples.size() / sound.channels);
  for (size_t frame = 0; frame < mono.size(); ++frame) {
    const auto channels = std::span(sound.samples).subspan(frame * sound.channels, sound.channels);
    mono[frame] = std::accumulate(channels.begin(), channels.end(), 0.0F) / static_cast<float>(sound.channels);
  }
  if (sound.rate_hz == sample_rate_hz) return mono;

  std::vector<float> resampled(std::max<size_t>(mono.size() * sample_rate_hz / sound.rate_hz, 1));
  size_t written = 0;
  if (const char* problem = soxr_oneshot(sound.rate_hz, sample_rate_hz, 1, mono.data(), mono.size(), nullptr,
                                         resampled.data(), resampled.size(), &written, nullptr, nullptr, nullptr)) {
    throw Error(fmt::format("cannot resample from {} Hz: {}", sound.rate_hz, problem));
  }
  return resampled;
}

SoundWriter::SoundWriter(const std::filesystem::path& file, int channels, SoundFormat format)
    : file_(file), output_(file), sound_(nullptr, sf_close) {
  SF_INFO info{};
  info.samplerate = sample_rate_hz;
  info.channels = channels;
  info.format = format == SoundFormat::float_wav ? SF_FORMAT_WAV | SF_FORMAT_FLOAT : SF_FORMAT_OGG | SF_FORMAT_VORBIS;
  sound_.reset(sf_open(output_.temporary_file().string().c_str(), SFM_WRITE, &info));
  if (!sound_) throw Error(file, fmt::format("cannot be written: {}", sf_strerror(nullptr)));
  // That chunk holds the time of day, so two renders would never be the same bytes.
  sf_command(sound_.get(), SFC_SET_ADD_PEAK_CHUNK, nullptr, SF_FALSE);
}

void SoundWriter::write(std::span<const float> interleaved) {
  if (sf_write_float(sound_.get(), interleaved.data(), std::ssize(interleaved)) != std::ssize(interleaved)) {
    throw Error(file_, fmt::format("cannot be written: {}", sf_strerror(sound_.get())));
  }
}

void SoundWriter::commit() {
  if (const int problem = sf_close(sound_.release())) {
    throw Error(file_, fmt::format("cannot be written: {}", sf_error_number(problem)));
  }
  output_.commit();
}

}  // namespace earshot
