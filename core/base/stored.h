// What the objects that users store have in common.
#pragma once

#include <string>

namespace earshot {

/// The keys of one JSON object that this version does not know, as JSON text, so that they survive a save.
using UnknownKeys = std::string;

/// Stays with an object through every edit, so that selections, undo and merges can tell which is which.
using ObjectId = std::string;

}  // namespace earshot
