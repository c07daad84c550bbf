#pragma once

#include "audio/reverb/reverb_channel.h"
#include "core/runtime/design/reverb_routing.h"

namespace earshot {

/// The convolution reverbs that all voices share, one for each reverb bus. Their inputs and their output are sound
/// fields, so each voice's reverb keeps its own direction.
class ReverbBank {
 public:
  /// `responses` has one entry for each of the routing's buses.
  ReverbBank(ReverbRouting routing, std::span<const BusResponse> responses);

  [[nodiscard]] const ReverbRouting& routing() const { return routing_; }
  [[nodiscard]] size_t bus_count() const { return channels_.size(); }

  /// Writes each bus's send gain for one band, relative to the mix's wet level. Does not allocate.
  void sends_for(const Mix& mix, Band band, std::span<float> gains) const;

  /// Adds to a bus's input in one band. This function and those below are for the audio thread only.
  void send(size_t bus, Band band, const QuadBlock& field, Glide::Ramp gain) { channels_[bus].send(band, field, gain); }
  /// Adds one lane's peak to the meter of a bus.
  void meter(size_t bus, float peak) { sent_energies_[bus] += peak * peak; }
  /// Adds the next block of all reverbs to `field`, and records each bus's meter in `peaks` unless that is empty.
  /// Returns false if every reverb is silent.
  bool add_block(QuadBlock& field, std::span<PeakHold> peaks);
  /// Fades out the reverbs' inputs over the next few blocks, so that the sends can then stop without a click.
  void close() { is_closing_ = true; }
  [[nodiscard]] bool is_closed() const { return open_blocks_ == 0; }

 private:
  static constexpr int closing_blocks = 6;

  ReverbRouting routing_;
  /// The same routing with the decay times that the responses have in each band.
  ByEnum<Band, ReverbRouting, 3> band_routings_;
  /// Whether every set's two rows are generated, with the same decay times.
  bool has_equal_rows_;
  std::vector<float> sent_energies_;
  std::vector<ReverbChannel> channels_;
  bool is_closing_ = false;
  int open_blocks_ = closing_blocks;
};

}  // namespace earshot
