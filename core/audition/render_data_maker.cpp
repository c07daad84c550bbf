#include "core/audition/render_data_maker.h"

#include <fmt/format.h>

#include "core/audition/response_maker.h"

namespace earshot {

std::vector<std::optional<BusRecording>> calibrate_recordings(const ReverbRouting& routing, Warnings& warnings) {
  std::vector<std::optional<BusRecording>> recordings(routing.buses().size());
  std::optional<ResponseMaker> maker;
  for (size_t number = 0; number < recordings.size(); ++number) {
    const ReverbBus& bus = routing.buses()[number];
    if (routing.slot_of(bus).response.empty()) continue;
    if (!maker) maker.emplace();
    if (const RecordedReverb* recording = maker->recording_of(routing.slot_of(bus), warnings))
      recordings[number] = {maker->response_of(routing, bus, warnings, first_pass_frames(bus)),
                            recording->decay_ratios()};
  }
  return recordings;
}

std::string render_data_for(const ReverbRouting& routing, Warnings& warnings) {
  RenderData data{load_hrtf_filters()};
  auto bus = routing.buses().begin();
  for (const std::optional<BusRecording>& recording : calibrate_recordings(routing, warnings)) {
    if (recording &&
        data.recordings.try_emplace(recording_key(routing, *bus), *recording).first->second.start != recording->start) {
      warnings.push_back(
          fmt::format("{}: a game cannot tell this recording from another one of the same name; rename it",
                      path_to_utf8(routing.slot_of(*bus).response)));
    }
    ++bus;
  }
  return data.bytes();
}

}  // namespace earshot
