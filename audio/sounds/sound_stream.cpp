#include "audio/sounds/sound_stream.h"

#include <algorithm>
#include <utility>

namespace earshot {

SoundStream::SoundStream(ClipPointer clip, bool loop, int64_t first_frame)
    : clip_(std::move(clip)),
      loop_(loop),
      begin_(std::max<int64_t>(first_frame, std::ssize(clip_->channels[0]))),
      written_(begin_),
      needed_(first_frame) {}

SoundDecoder SoundStream::open() const {
  SoundDecoder decoder(clip_->streamed_file, loop_);
  if (begin_ > std::ssize(clip_->channels[0])) {
    decoder.start_at(begin_);
  } else {
    // Decode from the file's start instead of seeking, so that the stream joins the frames in memory exactly.
    std::vector<float> head(begin_ * decoder.channels());
    decoder.read(head);
  }
  return decoder;
}

void SoundStream::fill() {
  if (!decoder_) {
    decoder_ = open();
    rings_.assign(clip_->channels.size(), std::vector<float>(capacity_frames));
  }
  std::vector<float> chunk;
  for (int64_t written = written_; written + chunk_frames <= needed_ + capacity_frames;
       written_ = written += chunk_frames) {
    chunk.resize(chunk_frames * decoder_->channels());
    decoder_->read(chunk);
    const Channels channels = played_channels(chunk, decoder_->header());
    for (size_t channel = 0; channel < std::min(channels.size(), rings_.size()); ++channel) {
      for (int64_t frame = 0; frame < chunk_frames; ++frame)
        rings_[channel][(written + frame) % capacity_frames] = channels[channel][frame];
    }
  }
}

std::optional<std::string> SoundStream::warning() const {
  if (!decoder_ || !decoder_->has_damaged_samples()) return std::nullopt;
  return damaged_samples_warning(clip_->streamed_file);
}

bool SoundStream::copy(size_t channel, int64_t first_frame, std::span<float> output) {
  if (first_frame < begin_ || first_frame + std::ssize(output) > written_) return false;
  for (size_t frame = 0; frame < output.size(); ++frame)
    output[frame] = rings_[channel][(first_frame + frame) % capacity_frames];
  return true;
}

Streamer::Streamer(Pace pace) {
  if (pace == Pace::offline) return;
  thread_ = std::jthread([this](const std::stop_token& quit) {
    while (!quit.stop_requested()) {
      fill_all();
      std::unique_lock lock(mutex_);
      has_work_.wait_for(lock, quit, std::chrono::milliseconds(100), [this] { return std::exchange(has_new_, false); });
    }
  });
}

std::shared_ptr<SoundStream> Streamer::open(const ClipPointer& clip, bool loop, int64_t first_frame) {
  auto stream = std::make_shared<SoundStream>(clip, loop, first_frame);
  const std::scoped_lock lock(mutex_);
  streams_.push_back(stream);
  has_new_ = true;
  has_work_.notify_one();
  return stream;
}

void Streamer::keep_up() {
  if (!thread_.joinable()) fill_all();
}

void Streamer::fill_all() {
  std::unique_lock lock(mutex_);
  std::erase_if(streams_, [](const auto& stream) { return stream.expired(); });
  const auto streams = streams_;
  lock.unlock();
  for (const auto& held : streams) {
    const auto stream = held.lock();
    if (!stream) continue;
    std::optional<std::string> warning;
    try {
      stream->fill();
      warning = stream->warning();
    } catch (const Error& problem) {
      warning = problem.what();
      const std::scoped_lock relock(mutex_);
      std::erase_if(streams_, [&](const auto& other) { return other.lock() == stream; });
    }
    if (!warning) continue;
    const std::scoped_lock relock(mutex_);
    if (std::ranges::count(warnings_, *warning) == 0) warnings_.push_back(*warning);
  }
}

Warnings Streamer::take_warnings() {
  const std::scoped_lock lock(mutex_);
  return {warnings_.begin() + std::exchange(warnings_taken_, warnings_.size()), warnings_.end()};
}

}  // namespace earshot
