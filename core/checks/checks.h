// Each check is in a file of its own name. docs/qa.md gives their rules.
#pragma once

#include <span>

#include "core/checks/inspection.h"

namespace earshot {

Findings check_scale(Inspection& inspection);
Findings check_materials(Inspection& inspection);
Findings check_coverage(Inspection& inspection);
Findings check_buried_probes(Inspection& inspection);
Findings check_unbaked(Inspection& inspection);
Findings check_stale(Inspection& inspection);
Findings check_doors(Inspection& inspection);
Findings check_leaks(Inspection& inspection);
Findings check_sealed_openings(Inspection& inspection);
Findings check_jumps(Inspection& inspection);
Findings check_decay(Inspection& inspection);
Findings check_reciprocity(Inspection& inspection);
Findings check_buried_sources(Inspection& inspection);
Findings check_sounds(Inspection& inspection);
Findings check_idle_volumes(Inspection& inspection);
Findings check_volume_conflicts(Inspection& inspection);
Findings check_reverb_range(Inspection& inspection);
Findings check_expectations(Inspection& inspection);

struct Check {
  std::string_view name;  ///< As reports and projects know it, so it can never change.
  std::string_view title;
  Findings (*run)(Inspection&);
  bool needs_bake = false;
  float effort = 0;  ///< For the progress: about its share of the time.
};

/// Causes go before what they cause.
inline constexpr std::array<Check, 18> all_checks{{
    {"scale", "Scale", check_scale},
    {"materials", "Materials", check_materials},
    {"coverage", "Probe coverage", check_coverage, false, 0.02F},
    {"buried-probe", "Probes in solids", check_buried_probes},
    {"unbaked", "Unbaked probes", check_unbaked},
    {"stale", "Stale probes", check_stale},
    {"door", "Doors", check_doors},
    {"leak", "Leaks", check_leaks, false, 0.25F},
    {"sealed-opening", "Sealed openings", check_sealed_openings, true},
    {"jump", "Jumps", check_jumps, true, 0.3F},
    {"decay", "Decay against size", check_decay, true, 0.1F},
    {"reciprocity", "Swapped source and listener", check_reciprocity, true, 0.1F},
    {"buried-source", "Sources in walls", check_buried_sources},
    {"sounds", "Missing sounds and names", check_sounds},
    {"idle-volume", "Idle volumes", check_idle_volumes},
    {"volume-conflict", "Volumes in conflict", check_volume_conflicts},
    {"reverb-range", "Decay beyond the reverbs", check_reverb_range, true, 0.08F},
    {"expectation", "Expectations", check_expectations},
}};

/// Null if there is none of that name.
inline const Check* find_check(std::string_view name) {
  const auto* found = std::ranges::find(all_checks, name, &Check::name);
  return found != all_checks.end() ? found : nullptr;
}

}  // namespace earshot
