#pragma once

#include <memory>

#include "core/level/level.h"

namespace earshot {

struct Piece {
  PropForm form = PropForm::box;
  Vec3 size{1};
  Vec3 center{0};
  glm::mat3 axes{1};
};

/// As they stand before anything moves.
std::vector<Piece> pieces_of(const Prop& prop);

/// Props that fall, roll and slide through a level, by Bullet.
class RigidBodies {
 public:
  /// Further ones are not simulated.
  static constexpr size_t max_pieces = 2000;

  explicit RigidBodies(std::shared_ptr<const Level> level);
  ~RigidBodies();

  /// Its `start_s` counts from now.
  void add(const Prop& prop);
  void clear();

  /// One frame. `surfaces` has the sound material of each of the level's materials.
  void step(std::span<const std::string> surfaces, std::vector<ImpactReport>& reports);

  [[nodiscard]] std::vector<Piece> pieces() const;

 private:
  class Simulation;
  std::unique_ptr<Simulation> simulation_;
};

}  // namespace earshot
