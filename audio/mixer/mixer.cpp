#include "audio/mixer/mixer.h"

#include <numeric>
#include <utility>

#include "core/base/denormals.h"

namespace earshot {
namespace {

constexpr int reverb_fade_blocks = 64;

}  // namespace

Mixer::Mixer(const MixerFormat& format)
    : owners_(max_lanes),
      free_numbers_(max_lanes),
      part_(format.part),
      outputs_(std::make_unique<LaneOutputs>(format.layout)),
      lanes_(max_lanes) {
  std::iota(free_numbers_.rbegin(), free_numbers_.rend(), 0);
  playing_.reserve(max_lanes);
  Playhead::prepare();
  if (format.layout == Layout::binaural)
    outputs_->binaural = std::make_unique<BinauralMixer>(format.hrtf, 2 * max_lanes);
  outputs_->echoes = std::make_unique<WallEchoes>(format.layout, format.hrtf);
}

void Mixer::send(const Command& command) {
  commands_.enqueue(command);
  ++sent_;
}

LaneHandle Mixer::start(ClipPointer clip, std::shared_ptr<FrameSource> stream, LaneSource source,
                        const LaneTarget& target) {
  if (free_numbers_.empty()) return 0;
  const size_t number = free_numbers_.back();
  free_numbers_.pop_back();
  source.clip = clip.get();
  source.stream = stream.get();
  std::unique_ptr<PredelayMemory>& memory = predelay_memories_[number];
  if (!memory) memory = std::make_unique<PredelayMemory>();
  send({Command::Kind::start, number, target, source, frames_rendered_, memory.get()});
  leases_[owners_[number] = ++last_handle_] = {number, std::move(clip), std::move(stream)};
  return last_handle_;
}

void Mixer::update(LaneHandle lane, const LaneTarget& target) {
  if (is_playing(lane)) send({Command::Kind::update, leases_[lane].number, target});
}

void Mixer::stop(LaneHandle lane) {
  if (is_playing(lane)) send({Command::Kind::stop, leases_[lane].number});
}

void Mixer::commit() {
  committed_ = sent_;
  for (size_t number = 0; finished_lanes_.try_dequeue(number);) {
    leases_.erase(owners_[number]);
    free_numbers_.push_back(number);
  }
  for (size_t count = finished_reverbs_.exchange(0); count > 0; --count) reverbs_.pop_front();
}

void Mixer::set_reverb(std::shared_ptr<ReverbBank> reverb) {
  coming_reverbs_.enqueue(reverbs_.emplace_back(std::move(reverb)).get());
}

void Mixer::set_buses(const BusPlan& plan) {
  if (plan == plan_) return;
  bus_settings_.enqueue(BusSettings(plan, std::exchange(plan_, plan)));
  send({Command::Kind::buses});
}

void Mixer::set_head_axes(const glm::mat3& axes) {
  if (std::exchange(head_axes_, axes) == axes) return;
  coming_head_axes_.enqueue(axes);
  send({Command::Kind::head_axes});
}

void Mixer::set_echoes(const EchoTaps& taps) {
  if (taps == taps_) return;
  echo_settings_.enqueue(taps_ = taps);
  send({Command::Kind::echoes});
}

MixerLevels Mixer::take_levels() {
  MixerLevels levels{.limiting_db = -limiting_db_.take()};
  std::ranges::transform(output_peaks_, levels.output.begin(), &PeakHold::take);
  std::ranges::transform(send_peaks_, levels.reverb_sends.begin(), &PeakHold::take);
  for (size_t bus = 0; bus < max_buses; ++bus) {
    levels.buses[bus] = outputs_->buses.take_peak(bus);
    levels.ducking_db[bus] = outputs_->buses.ducking_db(bus);
  }
  return levels;
}

void Mixer::change_reverb_if_due() {
  if (fading_reverb_ != nullptr || coming_reverbs_.peek() == nullptr) return;
  if (outputs_->reverb != nullptr && !outputs_->reverb->is_closed()) {
    outputs_->reverb->close();
    return;
  }
  fading_reverb_ = std::exchange(outputs_->reverb, *coming_reverbs_.peek());
  coming_reverbs_.pop();
  fading_blocks_ = reverb_fade_blocks;
  for (const size_t number : playing_) lanes_[number].reroute(*outputs_);
}

void Mixer::apply(Command command) {
  Lane& lane = lanes_[command.number];
  switch (command.kind) {
    case Command::Kind::start:
      if (double& first_frame = command.source.first_frame; first_frame < 0) {
        const auto waited_frames = static_cast<double>(frames_rendered_ - command.sent_at_frame);
        first_frame =
            std::min(first_frame + waited_frames * Playhead::speed_for(command.target.mix.pitch_semitones), 0.0);
      }
      lane.start(command.number, command.source, command.predelay_memory, command.target, *outputs_);
      playing_.push_back(command.number);
      break;
    case Command::Kind::update:
      lane.set_target(command.target, *outputs_);
      break;
    case Command::Kind::stop:
      lane.release();
      break;
    case Command::Kind::buses:
      outputs_->buses.set(*bus_settings_.peek(), playing_.empty());
      for (const size_t number : playing_) lanes_[number].renumber_bus(*bus_settings_.peek());
      bus_settings_.pop();
      break;
    case Command::Kind::echoes:
      outputs_->echoes->set_target(*echo_settings_.peek());
      echo_settings_.pop();
      break;
    case Command::Kind::head_axes:
      outputs_->reverb_field.set_head_axes(*coming_head_axes_.peek());
      outputs_->late_echoes.field.set_head_axes(*coming_head_axes_.peek());
      coming_head_axes_.pop();
      break;
  }
}

void Mixer::take_commands() {
  const uint64_t committed = committed_;
  change_reverb_if_due();
  for (Command command; applied_ < committed && commands_.try_dequeue(command); ++applied_) apply(command);
}

void Mixer::add_lanes() {
  std::array<Lane*, group_size> lanes{};
  std::array<LaneFilters*, group_size> filters{};
  for (auto next = playing_.begin(); next != playing_.end();) {
    size_t count = 0;
    for (; next != playing_.end() && count < group_size; ++next) {
      lanes[count] = &lanes_[*next];
      filters[count] = lanes[count]->begin_block(filter_group_->inputs[count], *outputs_);
      if (filters[count] != nullptr) ++count;
    }
    if (count > 0) filter_group_->process(std::span(filters).first(count));
    for (size_t place = 0; place < count; ++place) lanes[place]->finish_block(*filter_group_, place, *outputs_);
  }
  std::erase_if(playing_,
                [&](size_t number) { return !lanes_[number].is_playing() && finished_lanes_.try_enqueue(number); });
}

void Mixer::add_reverb(std::span<Block> speakers) {
  QuadBlock field;
  bool is_heard = false;
  if (fading_reverb_ != nullptr) {
    QuadBlock fading;
    is_heard = fading_reverb_->add_block(fading, {});
    const auto gain_at = [](int blocks_left) { return eased(static_cast<float>(blocks_left) / reverb_fade_blocks); };
    add_ramped(fading, {gain_at(fading_blocks_), gain_at(fading_blocks_ - 1)}, field.data());
    if (--fading_blocks_ == 0) {
      fading_reverb_ = nullptr;
      ++finished_reverbs_;
    }
  }
  if (outputs_->reverb != nullptr) is_heard |= outputs_->reverb->add_block(field, send_peaks_);
  outputs_->reverb_field.add_block(is_heard && part_ != RenderPart::dry ? &field : nullptr, speakers);
}

void Mixer::add_echoes(std::span<Block> speakers) {
  solo_.target = is_echo_solo_ ? 1 : 0;
  if (part_ == RenderPart::echo) std::ranges::fill(speakers, Block{});
  if (!solo_.is_zero()) {
    const Glide::Ramp solo = solo_.step();
    for (Block& speaker : speakers) {
      for (size_t frame = 0; frame < block_frames; ++frame) speaker[frame] *= 1 - solo.at(frame);
    }
  }
  if (part_ == RenderPart::dry) return;
  outputs_->echoes->add_block(speakers);
  outputs_->late_echoes.add_block(speakers);
}

void Mixer::render(std::span<float> output) {
  const FlushDenormals flush;
  take_commands();
  const std::span speakers = std::span(outputs_->speakers).first(channels());
  std::ranges::fill(speakers, Block{});
  add_lanes();
  outputs_->buses.finish_block();
  if (outputs_->binaural) outputs_->binaural->finish_block(speakers);
  if (part_ == RenderPart::wet) std::ranges::fill(speakers, Block{});
  add_reverb(speakers);
  add_echoes(speakers);

  const float least_gain = limiter_.process(speakers, ceiling_, output);
  limiting_db_.note(-energy_to_db(least_gain * least_gain));
  for (size_t channel = 0; channel < speakers.size(); ++channel) {
    float peak = 0;
    for (size_t index = channel; index < output.size(); index += speakers.size())
      peak = std::max(peak, std::abs(output[index]));
    output_peaks_[channel].note(peak);
  }
  frames_rendered_ += block_frames;
}

}  // namespace earshot
