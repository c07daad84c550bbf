#pragma once

#include <span>

#include "core/project/project.h"

namespace earshot {

struct LibraryMaterial {
  std::string name;
  OctaveAbsorption absorption{};
  std::string source;
  std::vector<std::string> words;  ///< Phrases that suggest it. All the words of a phrase must be in a name.
};

/// resources/materials.json, read once.
std::span<const LibraryMaterial> material_library();

/// How a material of the level came by its absorption.
enum class MaterialOrigin : uint8_t { chosen, guessed, fallback };
inline constexpr Names<MaterialOrigin, 3> material_origin_names{{"chosen", "guessed", "fallback"}};

struct AcousticMaterial {
  std::string name;  ///< A library or custom material's, "custom" for bare numbers, or "default".
  OctaveAbsorption absorption{};
  MaterialOrigin origin = MaterialOrigin::fallback;
  float confidence = 0;  ///< 1 when chosen, 0 on the fallback.

  [[nodiscard]] float absorption_at(int octave_hz) const;
};

/// From the words in a name such as "MI_Brick_Old_02" or "CementMaterial". The project's own materials go first.
AcousticMaterial guess_material(std::string_view level_name, const Project& project = {});

/// What a mesh or a rule overrides becomes a material of the level, with a name such as "[Sofa*]". By their ids.
std::map<ObjectId, std::string> material_override_names(const Project& project);

/// Nothing goes back to a library's choice or the guess, or for an override to the parts' own materials.
void choose_material(Project& project, const std::string& level_name, const std::optional<MaterialChoice>& choice);

/// The project's choice, or else a guess. Throws if the choice names no material.
AcousticMaterial resolve_material(const std::string& level_name, const Project& project);

}  // namespace earshot
