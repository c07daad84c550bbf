// One value against the distance along a path.
#pragma once

#include <optional>
#include <vector>

#include "core/audition/audition.h"
#include "core/maps/field.h"

namespace earshot {

struct WalkSample {
  float along_m = 0;
  Vec3 listener{0};
  Vec3 source{0};
  Status status = Status::ok;
  /// Nothing where the field has no such version, or no value.
  std::optional<float> physical;
  std::optional<float> designed;
};

/// Along `path`, which is the listener's or the source's, with both moving as they do when played. As in a heatmap,
/// the source's own gain is left out.
std::vector<WalkSample> sample_walk(const Path& path, const Listener& listener, Source source, Field field,
                                    Query& query, const Listening& listening);

/// The listener's if it moves, or else the source's. Null if neither does.
const Path* path_to_walk(const Listener& listener, const Source& source);

/// What a walk listens to in a project without sources.
Source own_footsteps();

}  // namespace earshot
