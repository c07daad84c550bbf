#include "audio/reverb_bank.h"

#include <fmt/format.h>

#include <utility>

namespace earshot {

const RecordedReverb* ResponseMaker::recording_of(const ReverbSlot& slot, Warnings& warnings) {
  if (slot.response.empty()) return nullptr;
  if (std::exchange(last_file_, slot.response) != slot.response) {
    try {
      last_recording_.emplace(slot.response, noise_);
    } catch (const Error& problem) {
      const std::string warning = fmt::format("{}; a generated reverb is heard instead", problem.what());
      if (std::ranges::count(warnings, warning) == 0) warnings.push_back(warning);
    }
  }
  return last_recording_ ? &*last_recording_ : nullptr;
}

StereoResponse ResponseMaker::response_of(const ReverbSlot& slot, bool outdoor, size_t place, Warnings& warnings) {
  const ResponseShape shape{slot.decay_s, outdoor, place, natural_decay_ratios(outdoor)};
  const RecordedReverb* recording = recording_of(slot, warnings);
  return recording != nullptr ? recording->calibrated(shape, slot.keep_tone) : shape_response(noise_, shape);
}

ReverbBank::ReverbBank(ReverbRouting routing, Warnings& warnings) : routing_(std::move(routing)) {
  ResponseMaker maker;
  channels_.reserve(routing_.buses().size());
  for (const ReverbBus& bus : routing_.buses()) {
    StereoResponse response = maker.response_of(routing_.slot_of(bus), bus.outdoor, bus.place, warnings);
    if (bus.part == ReverbPart::early) response = early_part(std::move(response));
    if (bus.part == ReverbPart::late) response = late_part(std::move(response));
    channels_.push_back({Convolver(response, channels_.size())});
  }
}

void ReverbBank::send(size_t bus, const Block& samples, Glide::Ramp gain, size_t delay_frames) {
  Channel& channel = channels_[bus];
  add_ramped(samples, gain, &channel.ring[(now_ + delay_frames) % ring_frames]);
  channel.blocks_waiting = std::max(channel.blocks_waiting, delay_frames / block_frames + 2);
}

void ReverbBank::add_block(StereoBlock& output, std::span<PeakHold> peaks) {
  const int open_before = std::exchange(open_blocks_, std::max(open_blocks_ - (is_closing_ ? 1 : 0), 0));
  for (size_t bus = 0; bus < channels_.size(); ++bus) {
    Channel& channel = channels_[bus];
    Block input{};
    if (channel.blocks_waiting > 0) {
      --channel.blocks_waiting;
      for (size_t frame = 0; frame < block_frames; ++frame) {
        input[frame] = std::exchange(channel.ring[now_ + frame], 0.0F);
        if (now_ == 0) input[frame] += std::exchange(channel.ring[ring_frames + frame], 0.0F);
        if (is_closing_) input[frame] *= fade_at(frame, open_before, open_blocks_, closing_blocks);
      }
      if (!peaks.empty()) peaks[bus].note(peak_of(input));
    }
    channel.convolver.add_block(input, output);
  }
  now_ = (now_ + block_frames) % ring_frames;
}

}  // namespace earshot
