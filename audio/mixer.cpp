#include "audio/mixer.h"

#include <algorithm>
#include <utility>

#include "core/base/denormals.h"

namespace earshot {

Mixer::Mixer()
    : slot_owners_(max_voices),
      commands_(4 * max_voices),
      finished_slots_(max_voices),
      voices_(max_voices),
      buses_(make_reverb_buses()) {}

void Mixer::reclaim_finished() {
  for (size_t slot = 0; finished_slots_.try_dequeue(slot);) leases_.erase(std::exchange(slot_owners_[slot], 0));
}

VoiceHandle Mixer::start(ClipPointer clip, bool loop, size_t first_frame, const VoiceTarget& target) {
  reclaim_finished();
  const size_t slot = std::ranges::find(slot_owners_, 0) - slot_owners_.begin();
  if (slot == max_voices) return 0;
  commands_.enqueue({Command::Kind::start, slot, target, clip.get(), loop, first_frame});
  slot_owners_[slot] = ++last_handle_;
  leases_[last_handle_] = {slot, std::move(clip)};
  return last_handle_;
}

void Mixer::update(VoiceHandle voice, const VoiceTarget& target) {
  // If the device has stalled and the queue is full, the update is dropped: the next one replaces it anyway.
  if (is_playing(voice)) commands_.try_enqueue({Command::Kind::update, leases_[voice].slot, target});
}

void Mixer::stop(VoiceHandle voice) {
  if (is_playing(voice)) commands_.enqueue({Command::Kind::stop, leases_[voice].slot});
}

bool Mixer::is_playing(VoiceHandle voice) {
  reclaim_finished();
  return leases_.contains(voice);
}

void Mixer::apply(const Command& command) {
  Voice& voice = voices_[command.slot];
  switch (command.kind) {
    case Command::Kind::start:
      voice = Voice(*command.clip, command.loop, command.first_frame, command.target);
      break;
    case Command::Kind::update:
      voice.set_target(command.target);
      break;
    case Command::Kind::stop:
      voice.release();
      break;
  }
}

void Mixer::render(std::span<float, 2 * block_frames> output) {
  const FlushDenormals flush;
  for (Command command; commands_.try_dequeue(command);) apply(command);

  StereoBlock mixed{};
  std::array<Block, bus_count> sends{};
  for (size_t slot = 0; slot < voices_.size(); ++slot) {
    if (!voices_[slot].is_playing()) continue;
    voices_[slot].add_block(mixed, sends);
    if (!voices_[slot].is_playing()) finished_slots_.try_enqueue(slot);
  }
  for (size_t bus = 0; bus < bus_count; ++bus) buses_[bus].add_block(sends[bus], mixed);

  const float from_gain = std::exchange(output_gain_, output_gain_target_.load());
  for (size_t channel = 0; channel < 2; ++channel) {
    float peak = 0;
    for (size_t frame = 0; frame < block_frames; ++frame) {
      const float gain = from_gain + (output_gain_ - from_gain) * static_cast<float>(frame) / block_frames;
      output[2 * frame + channel] = mixed[channel][frame] * gain;
      peak = std::max(peak, std::abs(output[2 * frame + channel]));
    }
    if (peak > peaks_[channel]) peaks_[channel] = peak;
  }
}

}  // namespace earshot
