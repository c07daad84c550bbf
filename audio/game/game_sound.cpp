#include "audio/game/game_sound.h"

#include <algorithm>
#include <cmath>

namespace earshot {

GameSound::GameSound(const EarshotSound& sound) : sound_(sound), ring_(ring_frames * sound.channels) {}

size_t GameSound::read_from_memory(float* samples, size_t frames) const {
  size_t done = 0;
  while (done < frames && (sound_.loop != 0 || pulled_ + done < sound_.frames)) {
    const uint64_t first = (pulled_ + done) % sound_.frames;
    const auto count = static_cast<size_t>(std::min<uint64_t>(frames - done, sound_.frames - first));
    std::copy_n(sound_.samples + first * sound_.channels, count * sound_.channels, samples + done * sound_.channels);
    done += count;
  }
  return done;
}

void GameSound::pull_until(int64_t end_frame) {
  while (pulled_ < std::min(end_frame, end_)) {
    const int64_t place = pulled_ % ring_frames;
    const auto wanted = static_cast<size_t>(std::min({end_frame - pulled_, chunk_frames, ring_frames - place}));
    float* samples = &ring_[place * sound_.channels];
    const size_t given = std::min(
        sound_.read != nullptr ? sound_.read(sound_.user, samples, wanted) : read_from_memory(samples, wanted), wanted);
    // One bad sample would otherwise stay in the shared reverbs for ever.
    for (float& sample : std::span(samples, given * sound_.channels)) sample = std::abs(sample) < 1e4F ? sample : 0;
    pulled_ += static_cast<int64_t>(given);
    if (given < wanted) end_ = pulled_;
  }
}

bool GameSound::copy(size_t channel, int64_t first_frame, std::span<float> output) {
  pull_until(first_frame + std::ssize(output));
  for (int64_t frame = first_frame; float& sample : output) {
    sample = frame < pulled_ ? ring_[frame % ring_frames * sound_.channels + channel] : 0;
    ++frame;
  }
  return true;
}

void GameSound::release_before(int64_t frame) {
  // An inaudible lane reads nothing, but its sound must go on.
  pull_until(frame);
  if (frame >= end_) has_ended_ = true;
}

}  // namespace earshot
