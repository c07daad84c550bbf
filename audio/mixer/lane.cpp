#include "audio/mixer/lane.h"

#include <utility>

namespace earshot {

void Lane::start(size_t number, const LaneSource& source, PredelayMemory* memory, const LaneTarget& target,
                 LaneOutputs& outputs) {
  *this = {};
  number_ = number;
  reverb_send_ = ReverbSend(memory);
  playhead_ = Playhead(source, Playhead::speed_for(target.mix.pitch_semitones), target.delay_s);
  // Starting in the middle of a sound would click.
  if (playhead_.position() > 0) fade_ = 0;
  bus_gain_ = outputs.buses.gain_of(target.bus);
  set_target(target, outputs);
  filters_.arrive();
  std::ranges::for_each(panners_, &Panner::arrive);
  std::ranges::for_each(echo_sends_.values, &Glide::arrive);
}

void Lane::set_target(const LaneTarget& target, const LaneOutputs& outputs) {
  target_ = target;
  const Mix& mix = target.mix;
  playhead_.set_target(Playhead::speed_for(mix.pitch_semitones), target.delay_s);
  filters_.set_target(mix);
  panners_[0].set_target(filters_.target_gain(SoundPath::air), outputs.layout, target.head_direction, mix.spread);
  panners_[1].set_target(filters_.target_gain(SoundPath::through_walls), outputs.layout, target.through_direction,
                         mix.spread);
  for (const EchoKind kind : echo_kind_names.all())
    echo_sends_[kind].target = kind == mix.echo_kind ? db_to_gain(mix.echo_db) : 0;
  late_echo_send_.set_target(mix, outputs.late_echoes.field);
  if (outputs.reverb != nullptr) reverb_send_.set_target(mix, outputs.reverb_field, *outputs.reverb);
}

void Lane::reroute(const LaneOutputs& outputs) {
  reverb_send_.forget_bank();
  set_target(target_, outputs);
}

void Lane::read(Block& samples, LaneOutputs& outputs) {
  if (!playhead_.read(samples)) {
    if (std::exchange(fade_, 0) == 0) return;
    ++outputs.late_stream_blocks;
    // Dropping straight to silence would click.
    for (size_t frame = 0; frame < block_frames; ++frame) samples[frame] = last_sample_ * fade_at(frame, 1, 0, 1);
    return;
  }
  const int from = std::exchange(fade_, std::clamp(fade_ + (is_released_ ? -1 : 1), 0, fade_blocks));
  const Glide::Ramp bus_gain{bus_gain_, outputs.buses.gain_of(target_.bus)};
  bus_gain_ = bus_gain.to;
  if (bus_gain.from == 1 && bus_gain.to == 1 && std::min(from, fade_) == fade_blocks) return;
  for (size_t frame = 0; frame < block_frames; ++frame)
    samples[frame] *= bus_gain.at(frame) * fade_at(frame, from, fade_, fade_blocks);
}

bool Lane::is_silent() const {
  return std::ranges::all_of(sound_paths, [&](SoundPath path) { return filters_.is_silent(path); }) &&
         std::ranges::all_of(echo_sends_.values, &Glide::is_zero);
}

LaneFilters* Lane::begin_block(Block& samples, LaneOutputs& outputs) {
  if (blocks_after_end_ > 0 || playhead_.has_ended() || (is_released_ && fade_ == 0)) ++blocks_after_end_;
  if (blocks_after_end_ > ring_out_blocks || is_silent()) {
    playhead_.skip();
    bus_gain_ = outputs.buses.gain_of(target_.bus);
    if (is_released_) fade_ = 0;
    if (outputs.reverb != nullptr) reverb_send_.add_block(samples, {}, *outputs.reverb);
    return nullptr;
  }
  read(samples, outputs);
  last_sample_ = samples.back();
  reverb_send_.prefetch();
  gains_ = filters_.step();
  return &filters_;
}

void Lane::finish_block(const FilterGroup& group, size_t place, LaneOutputs& outputs) {
  const auto signal_of = [&](SoundPath path) -> const Block& { return group.outputs[path][place]; };
  for (size_t number = 0; number < panners_.size(); ++number) {
    const SoundPath path = sound_paths[number];
    if (outputs.binaural) {
      panners_[number].add_to_headphones(signal_of(path), gains_[path], *outputs.binaural, 2 * number_ + number);
    } else {
      panners_[number].add_to_speakers(signal_of(path),
                                       std::span(outputs.speakers).first(channel_count(outputs.layout)));
    }
  }
  if (outputs.reverb != nullptr)
    reverb_send_.add_block(signal_of(SoundPath::reverb), gains_[SoundPath::reverb], *outputs.reverb);
  late_echo_send_.add_block(signal_of(SoundPath::late_echo), gains_[SoundPath::late_echo], outputs.late_echoes);
  for (const EchoKind kind : echo_kind_names.all()) {
    if (!echo_sends_[kind].is_zero()) outputs.echoes->send(kind, signal_of(SoundPath::air), echo_sends_[kind].step());
  }

  // For the meter, weight the paths so that their levels add as energies.
  float energy = 1e-24F;
  for (const Glide::Ramp gain : gains_.values) energy += gain.to * gain.to;
  for (const SoundPath path : sound_paths) {
    const float weight = gains_[path].to * gains_[path].to / std::sqrt(energy);
    add_ramped(signal_of(path), {weight, weight}, outputs.buses.meter_of(target_.bus).data());
  }
}

}  // namespace earshot
