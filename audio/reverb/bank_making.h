#pragma once

#include <memory>

#include "audio/reverb/reverb_bank.h"
#include "audio/spatial/speakers.h"
#include "core/audition/render_data.h"

namespace earshot {

/// Returns the reverbs for a mixer with this layout. `recordings` has one entry for each of the routing's buses, and a
/// bus without a recording gets a generated response.
std::shared_ptr<ReverbBank> make_reverb_bank(const ReverbRouting& routing, Layout layout,
                                             std::vector<std::optional<BusRecording>> recordings);

}  // namespace earshot
