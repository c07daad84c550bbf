#include "audio/sounds/reverb_loading.h"

#include <numbers>

#include "core/audition/response_maker.h"

namespace earshot {
namespace {

/// On two channels, a sound field plays the first channel of a response in the middle and the second at the sides. This
/// conversion therefore makes a recording's left and right channel come out as they were recorded.
void convert_to_mid_and_side(StereoResponse& response) {
  for (size_t frame = 0; frame < response[0].size(); ++frame) {
    const float left = response[0][frame];
    const float right = response[1][frame];
    response[0][frame] = std::sqrt(0.5F) * (left + right);
    response[1][frame] = std::sqrt(0.5F) * (left - right);
  }
}

}  // namespace

std::shared_ptr<ReverbBank> load_reverb_bank(const ReverbRouting& routing, Layout layout, Warnings& warnings) {
  ResponseMaker maker;
  std::vector<BusResponse> responses;
  for (const ReverbBus& bus : routing.buses()) {
    const ReverbSlot& slot = routing.slot_of(bus);
    const size_t first_pass_frames = texture_frames + (bus.part == ReverbPart::late ? late_part_start_frame : 0);
    BusResponse& response = responses.emplace_back();
    response.start = maker.response_of(routing, bus, warnings, first_pass_frames);
    response.repeats = response.start[0].size() == first_pass_frames;
    const RecordedReverb* recording = maker.recording_of(slot, warnings);
    response.decays_s = recording != nullptr ? recording->decay_ratios() : natural_decay_ratios(bus.outdoor);
    for (float& decay_s : response.decays_s) decay_s *= slot.decay_s;
    // Each channel has half of the response's energy, and each signal of a sound field needs all of it.
    for (std::vector<float>& channel : response.start) {
      for (float& sample : channel) sample *= std::numbers::sqrt2_v<float>;
    }
    if (recording != nullptr && channel_count(layout) == 2) convert_to_mid_and_side(response.start);
  }
  return std::make_shared<ReverbBank>(routing, responses);
}

}  // namespace earshot
