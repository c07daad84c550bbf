#pragma once

#include "core/live/game_moment.h"

namespace earshot {

/// Returns the project's source whose sound stands in for a game's: the one with the same name, or else the first with
/// a sound in the same category. Returns null if there is none.
const Source* stand_in_for(const Source& game_source, const Project& project);

/// Returns the moment's sources with sounds from the project. A cue with a source's name comes before a stand-in that
/// only shares its category. A sound that would play only once is looped.
std::vector<Source> sources_with_stand_ins(const GameMoment& moment, const Project& project);

}  // namespace earshot
