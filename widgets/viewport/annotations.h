#pragma once

#include "widgets/model/session.h"

namespace earshot {

/// Listeners, sources and their paths, with the arrows and weights that are switched on.
void annotate_objects(const Session& session, Overlay& overlay);

/// The legend, with the value under `pointer`, and whatever the user should know about the level's state.
void annotate_state(const Session& session, std::optional<Vec2> pointer, Overlay& overlay);

}  // namespace earshot
