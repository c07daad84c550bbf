#pragma once

#include "widgets/model/session.h"
#include "widgets/window/action_table.h"

namespace earshot {

/// Returns the commands of the Rooms menu, which act on the chosen rooms and openings.
std::vector<ActionSpec> room_actions(Session& session, const std::function<void(const BakeArea&)>& bake);

}  // namespace earshot
