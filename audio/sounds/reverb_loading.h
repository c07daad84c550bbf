#pragma once

#include <memory>

#include "audio/reverb/reverb_bank.h"
#include "audio/spatial/speakers.h"
#include "core/base/error.h"

namespace earshot {

/// Generates the responses of a routing's buses, or calibrates them from their recordings, and returns a bank for a
/// mixer with this layout.
std::shared_ptr<ReverbBank> load_reverb_bank(const ReverbRouting& routing, Layout layout, Warnings& warnings);

}  // namespace earshot
