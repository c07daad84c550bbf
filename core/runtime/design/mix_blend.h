#pragma once

#include "core/runtime/design/mix.h"

namespace earshot {

/// Returns the mix that lies `share` of the way from `from` to `to`. Levels move evenly in decibels and cutoffs evenly
/// in octaves. Does not allocate.
Mix blended(const Mix& from, const Mix& to, float share);

/// Returns the source gain that the reverb send follows, clamped to the send range. The boost that clamping gives a
/// quiet source is limited, so that turning a source all the way down still silences its reverb.
float clamped_send_db(float gain_db, float range_db);

/// Takes the mix of a source with no gain of its own, and returns the mix that a design gives for this gain.
Mix amplified(Mix mix, float gain_db, float send_range_db);

}  // namespace earshot
