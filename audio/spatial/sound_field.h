#pragma once

#include "audio/dsp/quad.h"
#include "audio/spatial/speakers.h"

namespace earshot {

/// Plays a sound field: four signals that hold any number of sounds, each with its own direction and focus.
///
/// The first three signals are horizontal first-order ambisonics: the pressure, and its parts along the world's X and
/// Z. The fourth is an unrelated signal that has no direction. The field is fixed in the world, so a tail that is
/// already ringing stays at its doorway when the listener turns.
class SoundField {
 public:
  explicit SoundField(Layout layout);

  /// Sets the rotation from head space to world space. The field glides to it, unless it is silent.
  void set_head_axes(const glm::mat3& axes);

  /// Returns the gains of the four signals for a sound that has an energy of 1. `direction` is in world space, and its
  /// length is the share of the energy that comes from that direction. The vertical part counts as all round.
  [[nodiscard]] Float4 gains_for(Vec3 direction) const;

  /// Advances the head's rotation by one block, and adds `field` to the speakers unless it is null.
  void add_block(const QuadBlock* field, std::span<Block> speakers);

 private:
  /// A speaker's gains for the pressure, and for its parts to the right and to the front of the head.
  struct Pickup {
    size_t channel = 0;
    Vec3 gains{0};
  };
  /// Three all-pass filters in series. Each speaker has its own delays, so that the speakers' signals are unrelated.
  struct Diffuser {
    size_t channel = 0;
    std::array<std::vector<float>, 3> lines;
    std::array<size_t, 3> places{};

    void add_block(Block samples, float gain, Block& output);
  };

  [[nodiscard]] float energy_of(float pressure, Vec2 world) const;
  void shade_by_head(Block& rightward);

  Layout layout_;
  std::vector<Pickup> pickups_;
  std::vector<Diffuser> diffusers_;
  /// The X and Z of the head's right, and then those of its front.
  std::array<Glide, 4> axes_;
  bool is_sounding_ = false;
  float shade_state_ = 0;
};

}  // namespace earshot
