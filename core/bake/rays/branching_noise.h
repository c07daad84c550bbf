#pragma once

#include <cstdint>

namespace earshot {

/// The random numbers of one particle, from the SplitMix64 generator. Since each particle has its own, one that meets
/// another triangle on another processor does not change the numbers of the rest.
class BranchingNoise {
 public:
  BranchingNoise() = default;
  explicit BranchingNoise(uint64_t seed) : state_(seed) {}

  /// Returns a number from 0 up to, but not including, 1.
  float fraction() { return static_cast<float>(next() >> 40U) * 0x1p-24F; }
  bool chance(float probability) { return fraction() < probability; }
  /// Returns an independent generator for a new particle.
  BranchingNoise branch() { return BranchingNoise(next()); }

 private:
  uint64_t next() {
    uint64_t bits = state_ += 0x9E37'79B9'7F4A'7C15;
    bits = (bits ^ bits >> 30U) * 0xBF58'476D'1CE4'E5B9;
    bits = (bits ^ bits >> 27U) * 0x94D0'49BB'1331'11EB;
    return bits ^ bits >> 31U;
  }

  uint64_t state_ = 0;
};

}  // namespace earshot
