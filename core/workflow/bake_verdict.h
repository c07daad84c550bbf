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

BakeVerdict judge_bake(const Bake& bake, const Scene& scene);

/// Keeps the verdict on a bake that was read from a file or written to one, if the level is large.
void remember_verdict(const BakeVerdict& verdict, const Bake& bake, const Level& level, const Project& project);

/// Returns the verdict that was last kept for this bake and project, if it still holds.
std::optional<BakeVerdict> remembered_verdict(const Bake& bake, const Project& project);

/// Reads a bake for queries alone. Of a large file, all the checksums are verified only once for as long as the file is
/// not written to. A query still verifies each tile that it reads.
Bake read_bake_to_query(const std::filesystem::path& file);

}  // namespace earshot
