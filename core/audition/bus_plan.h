#pragma once

#include <set>

#include "core/audition/listening.h"
#include "core/project/project.h"

namespace earshot {

BusPlan plan_buses(const Project& project, const Listening& listening, const std::set<std::string>& soloed = {});

/// Returns the level of the snapshot's game state, from 0 (off) to 1 (fully on).
float level_of(const Snapshot& snapshot, const Listening& listening);

}  // namespace earshot
