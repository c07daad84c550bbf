#include "audio/mixer/reverb_send.h"

namespace earshot {

void ReverbSend::set_target(const Mix& mix, const SoundField& field, const ReverbBank& bank) {
  // A silent mix has no decay time or direction, so what is still fading out keeps its own.
  if (mix.wet_db <= silence_db) return;
  predelay_.set_target(std::clamp(mix.predelay_s, 0.0F, max_predelay_s));
  direction_.set_target(field.gains_for(mix.reverb_direction));
  std::array<float, max_reverb_buses> gains{};
  for (const Band band : band_names.all()) {
    bank.sends_for(mix, band, gains);
    for (size_t bus = 0; bus < bank.bus_count(); ++bus) sends_[bus].bands[band].target = gains[bus];
  }
  bank.routing().sends_for(mix, gains);
  const float wet_gain = db_to_gain(mix.wet_db);
  for (size_t bus = 0; bus < bank.bus_count(); ++bus) sends_[bus].metered = gains[bus] / wet_gain;
}

void ReverbSend::forget_bank() {
  sends_ = {};
  if (!is_ringing()) opening_.emplace().target = 1;
}

void ReverbSend::wake(const ReverbBank& bank) {
  blocks_written_ = 0;
  predelay_.arrive();
  direction_.arrive();
  for (size_t bus = 0; bus < bank.bus_count(); ++bus) std::ranges::for_each(sends_[bus].bands.values, &Glide::arrive);
}

Block ReverbSend::delayed(size_t delay_frames) const {
  const auto block_before = [&](size_t blocks) -> const Block& {
    static constexpr Block silence{};
    return blocks < blocks_written_ ? (*memory_)[(blocks_written_ - 1 - blocks) % memory_->size()] : silence;
  };
  const size_t older_frames = delay_frames % block_frames;
  Block samples{};
  std::ranges::copy(std::span(block_before(delay_frames / block_frames + 1)).last(older_frames), samples.begin());
  std::copy_n(block_before(delay_frames / block_frames).begin(), block_frames - older_frames, &samples[older_frames]);
  return samples;
}

void ReverbSend::prefetch() const {
  if (!is_ringing()) return;
  constexpr size_t cache_line_frames = 16;
  for (const size_t blocks_before : {size_t{0}, predelay_.frames() / block_frames}) {
    const Block& block = (*memory_)[(blocks_written_ + memory_->size() - blocks_before) % memory_->size()];
    for (size_t frame = 0; frame < block_frames; frame += cache_line_frames)
      simde_mm_prefetch(reinterpret_cast<const char*>(&block[frame]), SIMDE_MM_HINT_T1);
  }
}

void ReverbSend::add_block(const Block& samples, Glide::Ramp gain, ReverbBank& bank) {
  if (!is_ringing()) {
    if (gain.is_zero()) return;
    wake(bank);
  }
  if (opening_) {
    const Glide::Ramp share = opening_->step();
    gain = {gain.from * share.from, gain.to * share.to};
  }
  predelay_.step();
  const size_t longest_frames = std::max(predelay_.frames(), predelay_.is_fading() ? predelay_.previous_frames() : 0);
  blocks_left_ = gain.is_zero() ? blocks_left_ - 1 : longest_frames / block_frames + 1;
  Block& newest = (*memory_)[blocks_written_++ % memory_->size()] = {};
  add_ramped(samples, gain, newest.data());

  Block heard = delayed(predelay_.frames());
  if (predelay_.is_fading()) {
    const Block previous = delayed(predelay_.previous_frames());
    for (size_t frame = 0; frame < block_frames; ++frame)
      heard[frame] += predelay_.previous_share(frame) * (previous[frame] - heard[frame]);
  }
  QuadBlock field;
  direction_.step().spread(heard, field.data());
  const float peak = peak_of(heard);
  for (size_t bus = 0; bus < bank.bus_count(); ++bus) {
    bank.meter(bus, peak * sends_[bus].metered);
    for (const Band band : band_names.all()) {
      Glide& send = sends_[bus].bands[band];
      if (send.is_zero()) continue;
      // A send that is fading out ends at -60 dB, because the rest of its glide would cost as much as a loud send.
      const float from = send.step().from;
      if (send.target == 0 && send.value() < std::min(from, 1e-3F)) send.arrive();
      bank.send(bus, band, field, {from, send.value()});
    }
  }
}

}  // namespace earshot
