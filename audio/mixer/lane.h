#pragma once

#include "audio/filters/lane_filters.h"
#include "audio/mixer/bus_tree.h"
#include "audio/mixer/late_echoes.h"
#include "audio/mixer/playhead.h"
#include "audio/mixer/reverb_send.h"
#include "audio/mixer/wall_echoes.h"
#include "audio/spatial/panner.h"

namespace earshot {

/// The parameters toward which a lane glides.
struct LaneTarget {
  Mix mix;  ///< The mix. Its `spread` is the width of this lane alone, and its `focus` and `nearness` are not used.
  /// The direction of the sound by air, in head space. It is shorter than 1 for a source near the head.
  Vec3 head_direction{0, 0, -1};
  float delay_s = 0;
  size_t bus = 0;
  Vec3 through_direction{0, 0, -1};  ///< The same for the sound through walls.

  bool operator==(const LaneTarget&) const = default;
};

/// The destinations that lanes mix into: the speakers, the reverbs, the echoes and the bus meters.
struct LaneOutputs {
  explicit LaneOutputs(Layout speaker_layout) : layout(speaker_layout) {}

  Layout layout;
  alignas(vector_bytes) std::array<Block, max_channels> speakers{};
  /// If not null, lanes add their dry sound here instead of to `speakers`. It has two lanes for each of the mixer's.
  std::unique_ptr<BinauralMixer> binaural;
  ReverbBank* reverb = nullptr;
  SoundField reverb_field{layout};
  LateEchoes late_echoes{layout};
  std::unique_ptr<WallEchoes> echoes;
  BusTree buses;
  std::atomic<int> late_stream_blocks = 0;
};

/// Plays one channel of one file. A lane starts at its target parameters, and glides to each new target. Only the audio
/// thread may use it.
class Lane {
 public:
  void start(size_t number, const LaneSource& source, PredelayMemory* memory, const LaneTarget& target,
             LaneOutputs& outputs);
  void set_target(const LaneTarget& target, const LaneOutputs& outputs);
  /// Fades the sends in from zero. Call it after the reverb bank in `outputs` has been replaced.
  void reroute(const LaneOutputs& outputs);
  void renumber_bus(const BusSettings& settings) { target_.bus = settings.renumbered[target_.bus].value_or(0); }
  /// Starts a fade-out, after which the lane stops playing.
  void release() { is_released_ = true; }

  [[nodiscard]] bool is_playing() const { return blocks_after_end_ < ring_out_blocks || reverb_send_.is_ringing(); }

  /// Reads the next block into `samples`, and returns the filters that it has to pass before finish_block(). Returns
  /// null if the lane has nothing to filter, in which case its block is complete.
  LaneFilters* begin_block(Block& samples, LaneOutputs& outputs);
  /// Mixes the filtered block, which is at index `place` of the group, into the outputs.
  void finish_block(const FilterGroup& group, size_t place, LaneOutputs& outputs);

 private:
  static constexpr int fade_blocks = 4;
  /// The lane plays this many blocks of silence after its sound, so that the filters can ring out.
  static constexpr int ring_out_blocks = 4;

  void read(Block& samples, LaneOutputs& outputs);
  [[nodiscard]] bool is_silent() const;

  size_t number_ = 0;
  int blocks_after_end_ = 0;
  bool is_released_ = false;
  int fade_ = fade_blocks;
  float bus_gain_ = 1;
  float last_sample_ = 0;
  LaneTarget target_;
  Playhead playhead_;
  LaneFilters filters_;
  ByPath<Glide::Ramp> gains_;      ///< The gains over the block that has been begun.
  std::array<Panner, 2> panners_;  ///< For the sound by air, and for the sound through walls.
  ByEnum<EchoKind, Glide, 2> echo_sends_;
  LateEchoSend late_echo_send_;
  ReverbSend reverb_send_;
};

}  // namespace earshot
