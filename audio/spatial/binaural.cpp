#include "audio/spatial/binaural.h"

#include <utility>

#include "audio/dsp/quad.h"

namespace earshot {
namespace {

void add_filtered(const BlockSpectrum& input, const EarFilters& filters, EarFilters& sums) {
  for (size_t ear = 0; ear < 2; ++ear) add_product(input, filters[ear], sums[ear]);
}

}  // namespace

BinauralMixer::BinauralMixer(std::shared_ptr<const Hrtf> hrtf, size_t lanes) : hrtf_(std::move(hrtf)), lanes_(lanes) {}

void BinauralMixer::add(size_t lane, const Block& samples, Vec3 direction) {
  Lane& state = lanes_[lane];
  if (std::exchange(state.is_new, false)) {
    state.previous = {};
    hrtf_->filters_for(state.direction = direction, state.filters);
  }
  waiting_[waiting_count_] = {&state, direction};
  waiting_blocks_[waiting_count_] = samples;
  if (++waiting_count_ == waiting_.size()) filter_waiting();
}

void BinauralMixer::filter(Lane& lane, const BlockSpectrum& input, Vec3 direction) {
  // New filters are costly, so a moving sound gets them about once for each degree, and once more when it stops.
  constexpr float least_turn = 0.02F;
  const bool has_stopped = std::exchange(lane.last_asked, direction) == direction;
  if (glm::distance(direction, lane.direction) <= (has_stopped ? 0 : least_turn)) {
    add_filtered(input, lane.filters, steady_);
    return;
  }
  add_filtered(input, lane.filters, fading_out_);
  hrtf_->filters_for(lane.direction = direction, lane.filters);
  add_filtered(input, lane.filters, fading_in_);
}

void BinauralMixer::filter_waiting() {
  std::array<const float*, 4> older{};
  std::array<const float*, 4> newer{};
  for (size_t number = 0; number < waiting_.size(); ++number) {
    newer[number] = waiting_blocks_[number].data();
    older[number] = number < waiting_count_ ? waiting_[number].lane->previous.data() : newer[number];
  }
  std::array<QuadBin, block_frames> bins;
  fft_.forward(quad_of(older), quad_of(newer), bins);
  std::array<BlockSpectrum, 4> spectra;
  for (size_t bin = 0; bin < bins.size(); bin += 4) {
    const auto reals = transposed({bins[bin].real, bins[bin + 1].real, bins[bin + 2].real, bins[bin + 3].real});
    const auto imaginaries =
        transposed({bins[bin].imaginary, bins[bin + 1].imaginary, bins[bin + 2].imaginary, bins[bin + 3].imaginary});
    for (size_t number = 0; number < spectra.size(); ++number) {
      reals[number].store(&spectra[number].real[bin]);
      imaginaries[number].store(&spectra[number].imaginary[bin]);
    }
  }
  for (size_t number = 0; number < waiting_count_; ++number) {
    const auto& [lane, direction] = waiting_[number];
    lane->previous = waiting_blocks_[number];
    filter(*lane, spectra[number], direction);
  }
  waiting_count_ = 0;
}

std::array<Block, 4> BinauralMixer::take_blocks(EarFilters& one, EarFilters& other) {
  const QuadBlock reals = quad_of({one[0].real.data(), one[1].real.data(), other[0].real.data(), other[1].real.data()});
  const QuadBlock imaginaries =
      quad_of({one[0].imaginary.data(), one[1].imaginary.data(), other[0].imaginary.data(), other[1].imaginary.data()});
  one = other = {};
  std::array<QuadBin, block_frames> bins;
  for (size_t bin = 0; bin < bins.size(); ++bin) bins[bin] = {reals[bin], imaginaries[bin]};
  QuadBlock frames;
  fft_.inverse(bins, frames);
  return signals_of(frames);
}

void BinauralMixer::finish_block(std::span<Block> ears) {
  if (waiting_count_ > 0) filter_waiting();
  const std::array<Block, 4> steady = take_blocks(steady_, steady_);
  const std::array<Block, 4> fading = take_blocks(fading_out_, fading_in_);
  for (size_t ear = 0; ear < 2; ++ear) {
    add_ramped(steady[ear], {1, 1}, ears[ear].data());
    add_ramped(fading[ear], {1, 0}, ears[ear].data());
    add_ramped(fading[2 + ear], {0, 1}, ears[ear].data());
  }
}

}  // namespace earshot
