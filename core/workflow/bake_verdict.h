// Importing a large level takes seconds, and many commands need it only to tell whether the bake is stale. So the
// answer is kept in the user's cache. It holds for as long as the bake, the level's part of the project and the content
// of every mesh file are unchanged.
#pragma once

#include "core/bake/scene.h"

namespace earshot {

struct BakeVerdict {
  Warnings level_warnings;
  std::string staleness;  ///< The result of describe_staleness().
};

/// Returns a hash of everything in the project that its Scene depends on, apart from the content of the mesh files.
uint64_t hash_of_scene_settings(const Project& project);

/// Compares a bake that was read from a file with the project's scene, and remembers the result if the level is large.
BakeVerdict judge_bake(const Bake& bake, const Scene& scene, const Project& project);

/// Returns what judge_bake() last found for this bake and project, if that still holds.
std::optional<BakeVerdict> remembered_verdict(const Bake& bake, const Project& project);

}  // namespace earshot
