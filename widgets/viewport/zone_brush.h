#pragma once

#include "widgets/viewport/drags.h"

namespace earshot {

/// Paints the selected crowd or scatter zone, whichever the tool is for, or a new one. With Ctrl it erases.
std::unique_ptr<Drag> zone_brush(Session& session, Vec2 start, Qt::KeyboardModifiers modifiers);

}  // namespace earshot
