#pragma once

#include "render/overlay.h"
#include "widgets/model/session.h"

namespace earshot {

/// Draws where the players of the open captures spent their time, on the floors that are shown.
void annotate_routes(const Session& session, Overlay& overlay);

}  // namespace earshot
