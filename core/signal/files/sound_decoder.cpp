#include "core/signal/files/sound_decoder.h"

#include <soxr.h>

#include <algorithm>
#include <cmath>

#include "core/base/error.h"
#include "core/signal/sample_rate.h"

namespace earshot {

SoundDecoder::SoundDecoder(const std::filesystem::path& file, bool loop)
    : reader_(file),
      loop_(loop),
      range_((loop ? header().loop : std::nullopt).value_or(LoopRange{0, header().frames})),
      source_frames_per_frame_(static_cast<double>(header().rate_hz) / sample_rate_hz),
      resampler_(nullptr, soxr_delete),
      source_(size_t{1024} * channels()),
      used_samples_(source_.size()) {
  if (header().rate_hz == sample_rate_hz) return;
  resampler_.reset(soxr_create(header().rate_hz, sample_rate_hz, channels(), nullptr, nullptr, nullptr, nullptr));
  if (!resampler_) throw Error(file, "the sound cannot be resampled");
}

void SoundDecoder::start_at(int64_t frame) {
  const int64_t source_frame = std::llround(static_cast<double>(frame) * source_frames_per_frame_);
  has_ended_ = range_.end <= 0 || (!loop_ && source_frame >= range_.end);
  if (has_ended_) return;
  reader_.seek(source_frame < range_.end ? source_frame
                                         : range_.start + (source_frame - range_.start) % (range_.end - range_.start));
}

void SoundDecoder::read_source(std::span<float> interleaved) {
  bool has_just_wrapped = false;
  while (!interleaved.empty() && !has_ended_) {
    const int64_t frames = std::min<int64_t>(std::ssize(interleaved) / channels(), range_.end - reader_.position());
    const size_t count = reader_.read(interleaved.first(frames * channels()));
    interleaved = interleaved.subspan(count);
    has_ended_ = count == 0 && (!loop_ || has_just_wrapped);
    has_just_wrapped = count == 0 && !has_ended_;
    if (has_just_wrapped) reader_.seek(range_.start);
  }
  std::ranges::fill(interleaved, 0.0F);
}

void SoundDecoder::read(std::span<float> interleaved) {
  if (!resampler_) {
    read_source(interleaved);
    return;
  }
  while (!interleaved.empty()) {
    if (used_samples_ == source_.size()) {
      read_source(source_);
      used_samples_ = 0;
    }
    size_t taken = 0;
    size_t given = 0;
    if (const char* problem =
            soxr_process(resampler_.get(), &source_[used_samples_], (source_.size() - used_samples_) / channels(),
                         &taken, interleaved.data(), interleaved.size() / channels(), &given)) {
      throw Error(std::string("a sound cannot be resampled: ") + problem);
    }
    used_samples_ += taken * channels();
    interleaved = interleaved.subspan(given * channels());
  }
}

}  // namespace earshot
