#pragma once

#include "render/overlay.h"
#include "widgets/model/session.h"

namespace earshot {

inline constexpr Color soundscape_color{190, 240, 130, 255};

/// Props, painted zones, the crowd's density and people, and its emitters with their arcs.
void annotate_soundscape(const Session& session, Overlay& overlay);

}  // namespace earshot
