// Divides a sound's mix among the lanes that play its channels.
#pragma once

#include "audio/mixer/lane.h"

namespace earshot {

struct HeardSound {
  Mix mix;
  Vec3 head_direction{0, 0, -1};  ///< The arrival direction in head space, where forward is -Z and right is +X.
  Vec3 true_direction{0, 0, -1};  ///< The straight line to the source in head space.
  glm::mat3 head_axes{1};         ///< The rotation from head space to world space.
};

/// Returns the target for one channel of a clip that plays with an extra gain. The delay and the bus are left at 0.
LaneTarget lane_target_for(const Clip& clip, size_t channel, const HeardSound& hearing, float gain_db, Layout layout);

/// Returns the sum of a level and a change, or silence if either is silent.
float changed_db(float level_db, float change_db);

}  // namespace earshot
