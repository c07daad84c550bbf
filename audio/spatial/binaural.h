#pragma once

#include <memory>
#include <span>

#include "audio/dsp/quad_fft.h"
#include "audio/spatial/hrtf.h"

namespace earshot {

/// Renders mono inputs (lanes) to the two ears through an HRTF. Four lanes share one transform per block, and the lanes
/// are summed in the frequency domain.
class BinauralMixer {
 public:
  BinauralMixer(std::shared_ptr<const Hrtf> hrtf, size_t lanes);

  /// Clears the lane's history, so that its next block starts at the given direction without a crossfade.
  void restart(size_t lane) { lanes_[lane].is_new = true; }
  /// Adds one block of a lane. If the direction has changed enough, the block crossfades from the old filters to the
  /// new.
  void add(size_t lane, const Block& samples, Vec3 direction);
  /// Adds the mix of all lanes to the left and right blocks in `ears`, and starts a new block.
  void finish_block(std::span<Block> ears);

 private:
  struct Lane {
    bool is_new = true;
    Vec3 direction{0};
    Vec3 last_asked{0};
    Block previous{};
    EarFilters filters;
  };
  struct Waiting {
    Lane* lane = nullptr;
    Vec3 direction{0};
  };

  void filter_waiting();
  void filter(Lane& lane, const BlockSpectrum& input, Vec3 direction);
  /// Returns the left and right signal of two sums, and clears the sums.
  std::array<Block, 4> take_blocks(EarFilters& one, EarFilters& other);

  std::shared_ptr<const Hrtf> hrtf_;
  std::vector<Lane> lanes_;
  QuadFft fft_{block_frames};
  std::array<Waiting, 4> waiting_;
  std::array<Block, 4> waiting_blocks_{};
  size_t waiting_count_ = 0;
  EarFilters steady_;
  EarFilters fading_out_;
  EarFilters fading_in_;
};

}  // namespace earshot
