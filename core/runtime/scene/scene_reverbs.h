#pragma once

#include "core/runtime/design/design.h"

namespace earshot {

/// The reverb sets of all the levels in a scene, with equal sets merged. Immutable.
class SceneReverbs {
 public:
  /// Starts with the default set, so that a first level which uses that set needs no new reverbs.
  SceneReverbs();
  /// A set that `before` also has keeps its number, and a new set takes the number of one that is no longer used. A
  /// sound therefore keeps a reverb while a renderer loads the new ones.
  SceneReverbs(const SceneReverbs& before, std::span<const std::shared_ptr<const Design>> designs);

  [[nodiscard]] const ReverbRouting& routing() const { return routing_; }
  [[nodiscard]] std::string name_of(ReverbBus bus) const;
  /// Returns whether every set of the design is among these.
  [[nodiscard]] bool has_sets_of(const Design& design) const;
  /// Returns the number here of each of a design's sets. A set for which there was no room is played as set 0.
  [[nodiscard]] std::array<size_t, max_reverb_sets> numbers_for(const Design& design) const;

 private:
  /// The design in which a set was found, and the set's number there.
  struct Origin {
    std::shared_ptr<const Design> design;
    size_t set = 0;
  };

  std::vector<Origin> origins_;
  ReverbRouting routing_;
};

}  // namespace earshot
