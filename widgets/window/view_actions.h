#pragma once

#include "widgets/model/session.h"
#include "widgets/window/action_table.h"

namespace earshot {

/// Makes `spec` switch a viewport tool on and off.
ActionSpec tool_action(Session& session, Tool tool, ActionSpec spec);

/// Returns the commands of the View menu.
std::vector<ActionSpec> view_actions(Session& session);

}  // namespace earshot
