#include "core/signal/files/sound_file.h"

#include <fmt/format.h>
#include <sndfile.h>
#include <soxr.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "core/base/error.h"
#include "core/base/os/input_file.h"
#include "core/signal/sample_rate.h"

namespace earshot {
namespace {

constexpr size_t chunk_frames = 8192;
constexpr int lowest_rate_hz = 1000;

int format_code(SoundFormat format) {
  if (format == SoundFormat::ogg_vorbis) return SF_FORMAT_OGG | SF_FORMAT_VORBIS;
  return (format == SoundFormat::float_wav ? SF_FORMAT_WAV : SF_FORMAT_RF64) | SF_FORMAT_FLOAT;
}

void set_speaker_map(SNDFILE* sound, int channels) {
  std::array<int, 12> speakers{SF_CHANNEL_MAP_LEFT,           SF_CHANNEL_MAP_RIGHT,
                               SF_CHANNEL_MAP_CENTER,         SF_CHANNEL_MAP_LFE,
                               SF_CHANNEL_MAP_REAR_LEFT,      SF_CHANNEL_MAP_REAR_RIGHT,
                               SF_CHANNEL_MAP_SIDE_LEFT,      SF_CHANNEL_MAP_SIDE_RIGHT,
                               SF_CHANNEL_MAP_TOP_FRONT_LEFT, SF_CHANNEL_MAP_TOP_FRONT_RIGHT,
                               SF_CHANNEL_MAP_TOP_REAR_LEFT,  SF_CHANNEL_MAP_TOP_REAR_RIGHT};
  if (channels < 2 || channels > std::ssize(speakers)) return;
  sf_command(sound, SFC_SET_CHANNEL_MAP_INFO, speakers.data(), channels * static_cast<int>(sizeof(int)));
}

/// Omits the PEAK chunk. That chunk contains a timestamp, so the same samples would never give identical files.
void omit_peak_chunk(SNDFILE* sound) {
  sf_command(sound, SFC_SET_ADD_PEAK_CHUNK, nullptr, SF_FALSE);
}

int64_t playable_frames(int64_t source_frames, double from_hz) {
  return std::max<int64_t>(std::llround(static_cast<double>(source_frames) * sample_rate_hz / from_hz), 1);
}

std::vector<float> resampled(const std::vector<float>& input, double from_hz, size_t frames) {
  std::vector<float> output(frames);
  size_t written = 0;
  if (const char* problem = soxr_oneshot(from_hz, sample_rate_hz, 1, input.data(), input.size(), nullptr, output.data(),
                                         output.size(), &written, nullptr, nullptr, nullptr)) {
    throw Error(fmt::format("cannot resample from {} Hz: {}", from_hz, problem));
  }
  return output;
}

SNDFILE* open_sound(const std::filesystem::path& file, int mode, SF_INFO& info) {
#ifdef _WIN32
  return sf_wchar_open(file.c_str(), mode, &info);
#else
  return sf_open(file.c_str(), mode, &info);
#endif
}

}  // namespace

SoundReader::SoundReader(const std::filesystem::path& file) : file_(file), sound_(nullptr, sf_close) {
  check_is_readable(file);
  SF_INFO info{};
  sound_.reset(open_sound(file, SFM_READ, info));
  if (!sound_) throw Error(file, fmt::format("is not a sound that can be read ({})", sf_strerror(nullptr)));
  if (info.samplerate < lowest_rate_hz) {
    throw Error(file, fmt::format("its sample rate of {} Hz is below {} Hz", info.samplerate, lowest_rate_hz));
  }
  header_ = read_sound_header(sound_.get(), info, file);
  order_.resize(info.channels);
  std::iota(order_.begin(), order_.end(), 0);
  if ((info.format & SF_FORMAT_TYPEMASK) != SF_FORMAT_OGG) return;
  if (info.channels == 3 || info.channels == 5) std::swap(order_[1], order_[2]);
  if (info.channels == 6) order_ = {0, 2, 1, 5, 3, 4};
  if (info.channels == 7) order_ = {0, 2, 1, 6, 5, 3, 4};
  if (info.channels == 8) order_ = {0, 2, 1, 7, 5, 6, 3, 4};
}

size_t SoundReader::read(std::span<float> interleaved) {
  const int64_t wanted_frames =
      std::min<int64_t>(std::ssize(interleaved) / header_.channels, header_.frames - position_);
  const int64_t frames = std::max<sf_count_t>(sf_readf_float(sound_.get(), interleaved.data(), wanted_frames), 0);
  position_ += frames;
  const size_t count = frames * header_.channels;
  for (float& sample : interleaved.first(count)) {
    if (std::abs(sample) <= max_sample) continue;
    sample = 0;
    ++damaged_samples_;
  }
  if (std::ranges::is_sorted(order_)) return count;
  std::vector<float> frame(order_.size());
  for (size_t start = 0; start < count; start += frame.size()) {
    std::copy_n(&interleaved[start], frame.size(), frame.begin());
    for (size_t channel = 0; channel < frame.size(); ++channel) interleaved[start + channel] = frame[order_[channel]];
  }
  return count;
}

bool SoundReader::try_seek(int64_t frame) {
  position_ = frame;
  return sf_seek(sound_.get(), frame, SEEK_SET) >= 0;
}

void SoundReader::seek(int64_t frame) {
  if (!try_seek(frame)) throw Error(file_, "the sound ends before its header says");
}

Sound read_sound(const std::filesystem::path& file) {
  SoundReader reader(file);
  const SoundHeader& header = reader.header();
  Sound sound{.rate_hz = header.rate_hz, .channels = header.channels, .header = header};
  const auto require_within_limits = [&](double frames) {
    if (frames > 60.0 * max_whole_sound_minutes * sound.rate_hz) {
      throw Error(file, fmt::format("the sound is longer than {} minutes", max_whole_sound_minutes));
    }
    if (frames * sound.channels > max_whole_sound_samples) {
      throw Error(file, fmt::format("the sound has more than {} million samples in all its channels",
                                    max_whole_sound_samples / 1'000'000));
    }
  };
  if (header.has_known_length()) require_within_limits(static_cast<double>(header.frames));
  std::vector<float> chunk(chunk_frames * sound.channels);
  while (const size_t count = reader.read(chunk)) {
    require_within_limits(static_cast<double>(sound.samples.size() + count) / sound.channels);
    sound.samples.insert(sound.samples.end(), chunk.begin(), chunk.begin() + count);
  }
  sound.damaged_samples = reader.damaged_samples();
  sound.header.is_cut_off |= header.has_known_length() && reader.position() < header.frames;
  if (sound.samples.empty()) throw Error(file, "the sound has no samples");
  return sound;
}

std::string damaged_samples_warning(const std::filesystem::path& file) {
  return Error(file, "some samples are far too large or are not numbers, and are read as silence").what();
}

std::string cut_off_warning(const std::filesystem::path& file) {
  return Error(file, "is cut off, so its end is missing; copy or export it again").what();
}

std::vector<float> channel_of(const Sound& sound, int channel) {
  std::vector<float> samples(sound.samples.size() / sound.channels);
  for (size_t frame = 0; frame < samples.size(); ++frame)
    samples[frame] = sound.samples[frame * sound.channels + channel];
  return samples;
}

std::vector<float> to_playable(const std::vector<float>& samples, int rate_hz) {
  if (rate_hz == sample_rate_hz) return samples;
  return resampled(samples, rate_hz, playable_frames(std::ssize(samples), rate_hz));
}

PlayableLoop to_playable_loop(const std::vector<float>& samples, int rate_hz, LoopRange loop) {
  std::vector<float> input(samples.begin(), samples.begin() + loop.end);
  if (rate_hz == sample_rate_hz) return {input, loop.start};
  // The loop is resampled between copies of itself, so that its ends join. The rate is adjusted slightly to make the
  // loop a whole number of frames long.
  const int64_t source_frames = loop.end - loop.start;
  const int64_t frames = playable_frames(source_frames, rate_hz);
  const double from_hz = static_cast<double>(source_frames) * sample_rate_hz / static_cast<double>(frames);
  constexpr int64_t settling_frames = 4096;
  while (std::ssize(input) < loop.end + 2 * settling_frames)
    input.insert(input.end(), samples.begin() + loop.start, samples.begin() + loop.end);
  const int64_t start = playable_frames(loop.start + settling_frames, from_hz);
  return {resampled(input, from_hz, start + frames), start};
}

SoundWriter::SoundWriter(const std::filesystem::path& file, int channels, SoundFormat format)
    : file_(file), output_(file), sound_(nullptr, sf_close) {
  SF_INFO info{};
  info.samplerate = sample_rate_hz;
  info.channels = channels;
  info.format = format_code(format);
  sound_.reset(open_sound(output_.temporary_file(), SFM_WRITE, info));
  if (!sound_) throw Error(file, fmt::format("cannot be written: {}", sf_strerror(nullptr)));
  if (format == SoundFormat::large_float_wav) {
    sf_command(sound_.get(), SFC_RF64_AUTO_DOWNGRADE, nullptr, SF_TRUE);
    set_speaker_map(sound_.get(), channels);
  } else {
    omit_peak_chunk(sound_.get());
  }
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

std::string wav_bytes(std::span<const float> interleaved, int channels) {
  struct Memory {
    std::string bytes;
    sf_count_t place = 0;

    static Memory& of(void* user) { return *static_cast<Memory*>(user); }
  } memory;
  SF_VIRTUAL_IO access{};
  access.get_filelen = [](void* user) -> sf_count_t { return std::ssize(Memory::of(user).bytes); };
  access.tell = [](void* user) { return Memory::of(user).place; };
  access.seek = [](sf_count_t offset, int whence, void* user) {
    Memory& file = Memory::of(user);
    if (whence == SEEK_END) offset += std::ssize(file.bytes);
    return file.place = whence == SEEK_CUR ? file.place + offset : offset;
  };
  access.write = [](const void* bytes, sf_count_t count, void* user) {
    Memory& file = Memory::of(user);
    file.bytes.replace(file.place, count, static_cast<const char*>(bytes), count);
    file.place += count;
    return count;
  };
  SF_INFO info{.samplerate = sample_rate_hz, .channels = channels, .format = format_code(SoundFormat::float_wav)};
  SNDFILE* sound = sf_open_virtual(&access, SFM_WRITE, &info, &memory);
  if (sound == nullptr) throw Error(fmt::format("a WAV file cannot be made: {}", sf_strerror(nullptr)));
  omit_peak_chunk(sound);
  sf_write_float(sound, interleaved.data(), std::ssize(interleaved));
  sf_close(sound);
  return memory.bytes;
}

}  // namespace earshot
