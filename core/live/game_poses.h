#pragma once

#include <functional>

#include "core/audition/pose_source.h"
#include "core/live/game_moment.h"

namespace earshot {

/// Places the listener and a game's sources as a live game or a capture has them.
class GamePoses final : public PoseSource {
 public:
  using MomentAt = std::function<std::shared_ptr<const GameMoment>(double time_s)>;

  /// The function must be thread-safe, and must neither throw nor return null.
  explicit GamePoses(MomentAt moment_at) : moment_at_(std::move(moment_at)), moves_(true) {}
  explicit GamePoses(std::shared_ptr<const GameMoment> moment)
      : moment_at_([fixed = std::move(moment)](double /*time_s*/) { return fixed; }) {}

  [[nodiscard]] Pose listener_at(double time_s) const override { return moment_at_(time_s)->listener; }
  /// A source that the game does not have at that time is silent.
  [[nodiscard]] std::optional<SourcePlacement> placement_of(const ObjectId& source, double time_s) const override;
  [[nodiscard]] bool moves() const override { return moves_; }

 private:
  MomentAt moment_at_;
  bool moves_ = false;
};

}  // namespace earshot
