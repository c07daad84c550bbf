// The render data: what a game's renderer needs but cannot make by itself. docs/export.md describes the file.
#pragma once

#include <map>
#include <optional>

#include "core/runtime/design/reverb_routing.h"
#include "core/signal/files/hrtf_filters.h"
#include "core/signal/reverb/reverb_response.h"

namespace earshot {

/// The calibrated recording that one reverb bus plays.
struct BusRecording {
  StereoResponse start;  ///< The response, up to first_pass_frames().
  ByBand decay_ratios{};
};
/// The keys are those of recording_key().
using BusRecordings = std::map<std::string, BusRecording>;

struct RenderData {
  HrtfFilters hrtf;
  BusRecordings recordings;

  [[nodiscard]] std::string bytes() const;
  /// `name` stands for the data in error messages.
  static RenderData read(std::string_view bytes, const std::filesystem::path& name);
};

/// Returns a key that is the same for a bus in the editor and in a game, wherever the recordings' files lie.
std::string recording_key(const ReverbRouting& routing, const ReverbBus& bus);

/// Returns the length of the start of a bus's response, which the mixer repeats to make the rest.
size_t first_pass_frames(const ReverbBus& bus);

/// Returns the part of a slot's response that a bus plays.
StereoResponse part_of(StereoResponse whole, ReverbPart part);

/// Returns the shape of a slot's generated response.
ResponseShape generated_shape(const ReverbSlot& slot, bool outdoor, size_t place, size_t max_frames);

}  // namespace earshot
