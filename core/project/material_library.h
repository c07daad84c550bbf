#pragma once

#include <span>

#include "core/project/project.h"

namespace earshot {

struct LibraryMaterial {
  std::string name;
  OctaveAbsorption absorption{};
  std::string source;
  /// Phrases that suggest this material. A phrase matches a name that contains all its words.
  std::vector<std::string> words;
  float scattering = default_scattering;
  std::optional<OctaveLoss> loss_db;
  std::string loss_source;
};

/// Returns the built-in materials. They are read from resources/materials.json on the first call.
std::span<const LibraryMaterial> material_library();

/// Returns the loss in each band through a custom or built-in material, or nothing if there is no material of that
/// name. An opaque material has the greatest loss that is allowed.
std::optional<BandValues> loss_through(const std::string& material, const Project& project);

}  // namespace earshot
