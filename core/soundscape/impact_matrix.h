#pragma once

#include "core/project/impacts.h"

namespace earshot {

/// Which cues a hit plays.
class ImpactMatrix {
 public:
  explicit ImpactMatrix(const SoundMaterials& materials = {});

  /// The cell, or the one that it falls back to, or null.
  [[nodiscard]] const ImpactCell* cell_for(const ImpactKey& key) const;

  /// Those of the object's own layer, the surface's own and the pair's that have one, each once.
  [[nodiscard]] std::vector<std::string> cues_for(const ImpactKey& key, Magnitude size) const;

 private:
  std::map<ImpactKey, ImpactCell> cells_;
};

/// The one that lists this very name, or else the first by name with a pattern that fits, or else `fallback`.
std::string sound_material_of(const SoundMaterials& materials, const std::string& level_material,
                              const std::string& fallback);

/// A pole is four times as long as it is wide, and a sheet four times as wide as it is thick.
PieceShape shape_of(Vec3 size);

}  // namespace earshot
