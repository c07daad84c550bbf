#pragma once

#include "core/audition/render_data.h"
#include "core/base/error.h"

namespace earshot {

/// Returns the calibrated recording of each bus that has a usable one, in the order of the routing's buses.
std::vector<std::optional<BusRecording>> calibrate_recordings(const ReverbRouting& routing, Warnings& warnings);

/// Returns the contents of the render data file for a design's reverbs.
std::string render_data_for(const ReverbRouting& routing, Warnings& warnings);

}  // namespace earshot
