#pragma once

#include "widgets/model/session.h"

namespace earshot {

/// Outlines the chosen rooms and openings. While rooms are shown, it also names the rooms at the slice's height, and
/// draws their openings with their shares of the focused source's sound.
void annotate_rooms(const Session& session, Overlay& overlay);

}  // namespace earshot
