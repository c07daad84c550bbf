#pragma once

#include "audio/dsp/glide.h"
#include "audio/spatial/binaural.h"
#include "audio/spatial/speakers.h"

namespace earshot {

/// Places one signal around the listener, on speakers or on headphones, and glides to each new place.
class Panner {
 public:
  /// The arguments after `gain` are those of pan().
  void set_target(float gain, Layout layout, Vec3 direction, float width);
  /// Jumps to the target without gliding.
  void arrive();

  void add_to_speakers(const Block& samples, std::span<Block> speakers);
  /// `gain` must follow the gain that set_target() is given. `lane` is this panner's own lane of the binaural mixer.
  void add_to_headphones(const Block& samples, Glide::Ramp gain, BinauralMixer& binaural, size_t lane);

 private:
  std::array<Glide, max_channels> speaker_gains_;
  std::array<Glide, 3> direction_;
  bool is_resting_ = true;  ///< Whether the binaural mixer has been left out, because there was nothing to play.
};

}  // namespace earshot
