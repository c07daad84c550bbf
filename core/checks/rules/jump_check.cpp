#include "core/checks/checks.h"
#include "core/checks/probing/jumps.h"

namespace earshot {

Findings check_jumps(Inspection& inspection) {
  // A distant source's decay and outdoorness would only repeat what the listener's own sound shows.
  constexpr std::array<JumpKind, 3> kinds{{
      // The sound through walls is left out, because it rightly starts and stops at the edge of a wall.
      {"loudness",
       [](const Mix& mix) { return std::optional(std::max(sum_db(mix.dry_db, mix.wet_db), faintest_jump_db)); },
       [](float low, float high) { return (high - low) / allowed_loudness_step_db; }, " dB", 1, true},
      {"decay", [](const Mix& mix) { return std::optional(mix.decay_s); },
       [](float low, float high) { return (high - low) / (0.8F * std::max(low, 0.6F)); }, " s", 2, false},
      {"outdoorness", [](const Mix& mix) { return std::optional(mix.outdoorness); },
       [](float low, float high) { return (high - low) / 0.35F; }, "", 2, false},
  }};
  return find_jumps(inspection, 0.5F, kinds);
}

}  // namespace earshot
