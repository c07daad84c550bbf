#pragma once

#include "core/level/level.h"

namespace earshot {

/// Returns the settings that a new project starts with. They differ from those of a file that leaves its keys out.
Project blank_project();

/// Adds categories for speech, footsteps, weapons and ambience, except those that the project or a library already has.
void add_starting_categories(Project& project);
/// Removes the starting categories that have not been edited and that `library` defines, so that they do not override
/// it.
void yield_starting_categories(Project& project, const Library& library);

/// Adds a listener that stands on the main floor near the middle of the level.
void add_first_listener(Project& project, const Level& level);

}  // namespace earshot
