#pragma once

#include <span>

#include "core/level/material_clues.h"
#include "core/project/material_library.h"

namespace earshot {

/// How the absorption of one of the level's materials was determined.
enum class MaterialOrigin : uint8_t { chosen, guessed, fallback };
inline constexpr Names<MaterialOrigin, 3> material_origin_names{{"chosen", "guessed", "fallback"}};

/// The kind of name that a guess came from.
enum class ClueKind : uint8_t { name, texture, part, mesh };
inline constexpr Names<ClueKind, 4> clue_kind_names{{"name", "texture", "part", "mesh"}};

struct AcousticMaterial {
  /// The name of a library or custom material, "custom" if only coefficients were given, or "default".
  std::string name;
  OctaveAbsorption absorption{};
  MaterialOrigin origin = MaterialOrigin::fallback;
  float confidence = 0;  ///< From 0 for the fallback to 1 for a chosen material.
  float scattering = default_scattering;
  std::optional<OctaveLoss> loss_db;  ///< A material without a transmission loss is opaque.
  ClueKind clue_kind = ClueKind::name;
  std::string clue;  ///< The name that a guess came from. Empty unless the material is guessed.

  [[nodiscard]] float absorption_at(int octave_hz) const;
  /// Returns what a guess came from, such as "texture brick_02.png", or nothing if the material is not guessed.
  [[nodiscard]] std::string describe_clue() const;
};

/// Guesses a material from the words in a name such as "MI_Brick_Old_02" or "CementMaterial". The project's custom
/// materials are tried before the built-in ones.
AcousticMaterial guess_material(std::string_view level_name, const Project& project = {});

/// Each material override on a mesh or a part rule appears as a material of the level, with a name such as "[Sofa*]".
/// Returns these names by the id of the mesh or rule.
std::map<ObjectId, std::string> material_override_names(const Project& project);

/// Sets the choice for one of the level's materials. An empty `choice` reverts to a library's choice or to the guess.
/// For an override, it reverts to the parts' own materials.
void choose_material(Project& project, const std::string& level_name, const std::optional<MaterialChoice>& choice);

/// Returns the material that the project has chosen, or else a guess: from the material's name, then from its texture's
/// name, then from the names of the parts and meshes that have it. Throws if the choice names an unknown material.
AcousticMaterial resolve_material(const std::string& level_name, const Project& project,
                                  const MaterialClues& clues = {});

}  // namespace earshot
