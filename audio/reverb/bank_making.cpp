#include "audio/reverb/bank_making.h"

#include <numbers>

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

std::shared_ptr<ReverbBank> make_reverb_bank(const ReverbRouting& routing, Layout layout,
                                             std::vector<std::optional<BusRecording>> recordings) {
  const ReverbTexture noise = noise_texture();
  std::vector<BusResponse> responses;
  for (const ReverbBus& bus : routing.buses()) {
    const ReverbSlot& slot = routing.slot_of(bus);
    const ResponseShape shape = generated_shape(slot, bus.outdoor, bus.place, first_pass_frames(bus));
    std::optional<BusRecording>& recording = recordings[responses.size()];
    BusResponse& response = responses.emplace_back();
    response.start = recording ? std::move(recording->start) : part_of(shape_response(noise, shape), bus.part);
    response.repeats = response.start[0].size() == shape.max_frames;
    response.decays_s = recording ? recording->decay_ratios : shape.decay_ratios;
    for (float& decay_s : response.decays_s) decay_s *= slot.decay_s;
    // Each channel has half of the response's energy, and each signal of a sound field needs all of it.
    for (std::vector<float>& channel : response.start) {
      for (float& sample : channel) sample *= std::numbers::sqrt2_v<float>;
    }
    if (recording && channel_count(layout) == 2) convert_to_mid_and_side(response.start);
  }
  return std::make_shared<ReverbBank>(routing, responses);
}

}  // namespace earshot
