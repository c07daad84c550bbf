#include "audio/reverb/reverb_bank.h"

#include <utility>

namespace earshot {
namespace {

ReverbRouting routing_in_band(const ReverbRouting& routing, std::span<const BusResponse> responses, Band band) {
  std::vector<ReverbSet> sets = routing.sets();
  for (size_t number = 0; number < responses.size(); ++number) {
    const ReverbBus& bus = routing.buses()[number];
    std::vector<ReverbSlot>& row = sets[bus.set].rows[bus.outdoor ? 1 : 0];
    // A row must rise, which a row of unlike recordings might not do in every band.
    const float least_s = bus.place > 0 ? 1.05F * row[bus.place - 1].decay_s : 0;
    row[bus.place].decay_s = std::max(responses[number].decay_s(band), least_s);
  }
  return ReverbRouting(std::move(sets));
}

bool has_equal_generated_rows(const ReverbSet& set) {
  return set.rows[0] == set.rows[1] &&
         std::ranges::all_of(set.rows[0], [](const ReverbSlot& slot) { return slot.response.empty(); });
}

}  // namespace

ReverbBank::ReverbBank(ReverbRouting routing, std::span<const BusResponse> responses)
    : routing_(std::move(routing)),
      band_routings_{{routing_in_band(routing_, responses, Band::low), routing_in_band(routing_, responses, Band::mid),
                      routing_in_band(routing_, responses, Band::high)}},
      has_equal_rows_(std::ranges::all_of(routing_.sets(), has_equal_generated_rows)),
      sent_energies_(responses.size()) {
  channels_.reserve(responses.size());
  for (const BusResponse& response : responses) channels_.emplace_back(response, channels_.size());
}

void ReverbBank::sends_for(const Mix& mix, Band band, std::span<float> gains) const {
  // Generated rows differ only in the decay of their highs. If the mix sets that decay, one row can stand for both,
  // which halves the work and keeps the two from interfering.
  const bool is_one_row = mix.has_band_decays && has_equal_rows_;
  const Mix in_band{.wet_db = mix.wet_tone[band],
                    .decay_s = mix.decays_s()[band],
                    .early_decay_s = mix.early_decays_s()[band],
                    .outdoorness = is_one_row ? 0 : mix.outdoorness,
                    .set_shares = mix.set_shares};
  (mix.has_band_decays ? band_routings_[band] : routing_).sends_for(in_band, gains);
}

bool ReverbBank::add_block(QuadBlock& field, std::span<PeakHold> peaks) {
  const int open_before = std::exchange(open_blocks_, std::max(open_blocks_ - (is_closing_ ? 1 : 0), 0));
  bool is_heard = false;
  for (size_t bus = 0; bus < channels_.size(); ++bus) {
    ReverbChannel& channel = channels_[bus];
    if (is_closing_) channel.fade_input(open_before, open_blocks_, closing_blocks);
    if (!peaks.empty()) peaks[bus].note(std::sqrt(std::exchange(sent_energies_[bus], 0.0F)));
    is_heard |= channel.add_block(field);
  }
  return is_heard;
}

}  // namespace earshot
