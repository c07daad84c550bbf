#include "core/audition/response_maker.h"

#include "core/audition/render_data.h"

#include <fmt/format.h>

#include <utility>

namespace earshot {

const RecordedReverb* ResponseMaker::recording_of(const ReverbSlot& slot, Warnings& warnings) {
  if (slot.response.empty()) return nullptr;
  if (std::exchange(last_file_, slot.response) != slot.response) {
    try {
      for (const std::string& warning : last_recording_.emplace(slot.response, noise_).warnings()) {
        if (std::ranges::count(warnings, warning) == 0) warnings.push_back(warning);
      }
    } catch (const Error& problem) {
      const std::string warning = fmt::format("{}; a generated reverb is heard instead", problem.what());
      if (std::ranges::count(warnings, warning) == 0) warnings.push_back(warning);
    }
  }
  return last_recording_ ? &*last_recording_ : nullptr;
}

StereoResponse ResponseMaker::response_of(const ReverbSlot& slot, bool outdoor, size_t place, Warnings& warnings,
                                          size_t max_frames) {
  const ResponseShape shape = generated_shape(slot, outdoor, place, max_frames);
  const RecordedReverb* recording = recording_of(slot, warnings);
  return recording != nullptr ? recording->calibrated(shape, slot.keep_tone) : shape_response(noise_, shape);
}

StereoResponse ResponseMaker::response_of(const ReverbRouting& routing, const ReverbBus& bus, Warnings& warnings,
                                          size_t max_frames) {
  return part_of(response_of(routing.slot_of(bus), bus.outdoor, bus.place, warnings, max_frames), bus.part);
}

}  // namespace earshot
