#include "core/live/game_poses.h"

namespace earshot {

std::optional<SourcePlacement> GamePoses::placement_of(const ObjectId& source, double time_s) const {
  const std::shared_ptr<const GameMoment> moment = moment_at_(time_s);
  const GameSource* found = moment->find(source);
  // This gain silences the reverb too, which follows a source's gain only in part.
  constexpr float absent_gain_db = -1000;
  if (found == nullptr)
    return SourcePlacement{.position = moment->listener.position + world_up, .gain_db = absent_gain_db};
  return SourcePlacement{
      .position = found->source.position, .gain_db = found->source.gain_db, .forward = found->forward};
}

}  // namespace earshot
