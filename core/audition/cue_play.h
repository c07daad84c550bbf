#pragma once

#include "core/project/project.h"
#include "core/signal/noise.h"

namespace earshot {

/// The cue that a source plays: the one that it names, or one made of its sound. It has no layers if there is neither.
Cue cue_of(const Project& project, const Source& source);

/// From 0 to 1. Layers that give way to each other keep their summed power.
float layer_gain(const Cue& cue, LayerRole role, float distance_m, float outdoorness);

/// What was left to chance in one playing of a cue.
struct CuePick {
  std::vector<std::filesystem::path> files;  ///< For each layer. Empty for one that has none.
  float gain_db = 0;
  float pitch_semitones = 0;
};

/// Deals each layer's files like a pack of cards, and never the same one twice running. Repeatable from its seed.
class CuePicker {
 public:
  explicit CuePicker(uint32_t seed = 1) : noise_(seed) {}

  CuePick pick(const Cue& cue);

 private:
  using Files = std::vector<std::filesystem::path>;
  struct Pack {
    Files left;
    std::filesystem::path last;
  };

  std::filesystem::path deal(size_t layer, const Files& files);

  Noise noise_;
  std::map<std::pair<size_t, Files>, Pack> packs_;
};

}  // namespace earshot
