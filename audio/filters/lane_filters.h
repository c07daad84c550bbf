#pragma once

#include "audio/filters/cutoff_filter.h"
#include "audio/filters/tone_filter.h"
#include "core/runtime/design/mix.h"

namespace earshot {

/// The ways by which a lane's sound reaches the listener.
enum class SoundPath : uint8_t { air, through_walls, reverb, late_echo };
inline constexpr std::array sound_paths{SoundPath::air, SoundPath::through_walls, SoundPath::reverb,
                                        SoundPath::late_echo};

template <typename Value>
using ByPath = ByEnum<SoundPath, Value, sound_paths.size()>;

/// The filters and gains of one lane: a high-pass, followed by a low-pass and a tone filter for each path. The reverb's
/// tone filter stays flat, because the reverb sends carry each band's level.
class LaneFilters {
 public:
  /// Sets the values toward which the filters and gains glide.
  void set_target(const Mix& mix);
  /// Jumps to the targets without gliding.
  void arrive();
  /// Prepares the next block, and returns the gain of each path over that block. The filters do not apply those gains.
  ByPath<Glide::Ramp> step();

  [[nodiscard]] float target_gain(SoundPath path) const { return tones_[path].target_gain(); }
  [[nodiscard]] bool is_silent(SoundPath path) const { return tones_[path].is_silent(); }

 private:
  friend class FilterGroup;

  CutoffFilter<Pass::high> highpass_;
  ByPath<CutoffFilter<Pass::low>> lowpasses_;
  ByPath<ToneFilter> tones_;
};

/// Filters up to group_size lanes side by side.
class alignas(vector_bytes) FilterGroup {
 public:
  /// The input of each lane.
  std::array<Block, group_size> inputs{};
  /// What each path of each lane plays. A path that is silent in every lane is not written, except for the path by air.
  ByPath<std::array<Block, group_size>> outputs;

  /// Filters the first inputs, one for each of `lanes`, whose step() must have been called.
  void process(std::span<LaneFilters* const> lanes);

 private:
  GroupBlock highpassed_{};
  GroupBlock filtered_{};
};

}  // namespace earshot
