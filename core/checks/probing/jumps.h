#pragma once

#include "core/checks/inspection.h"

namespace earshot {

/// Levels below this one are inaudible.
inline constexpr float faintest_jump_db = -60;
/// An occluded sound may change this many times as much in one step, because acoustic shadows have edges of their own.
inline constexpr float shadow_allowance = 2;
/// The largest change of loudness that is allowed in a step of half a metre.
inline constexpr float allowed_loudness_step_db = 6;

/// One way in which a mix can jump.
struct JumpKind {
  std::string_view name;
  /// Returns nothing if the value cannot be heard in this mix.
  std::optional<float> (*value_of)(const Mix&);
  /// Returns the change from `low` to `high` as a multiple of the largest change that is allowed in one step.
  float (*excess_of)(float low, float high);
  std::string_view unit;
  int decimals;
  /// Whether the project's sources are compared too. Otherwise only the listener's own sound is.
  bool follows_sources;
};

/// Returns whether geometry explains a jump: the step is at a doorway, or the source is visible from only one end of
/// the step.
bool has_wall_to_explain(const Geometry& geometry, const std::array<Emission, 2>& emissions);

/// Steps across all the floors, and reports the jumps that no wall or doorway explains.
Findings find_jumps(Inspection& inspection, float step_m, std::span<const JumpKind> kinds);

}  // namespace earshot
